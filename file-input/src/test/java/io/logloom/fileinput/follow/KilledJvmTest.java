package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.into;

import io.logloom.fileinput.importing.Uploads;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A random JVM is killed at each step in turn, and then its spool and the file routes race. */
class KilledJvmTest extends WithContainer {
  private static final int ACTIONS = 30;

  private interface Route {
    void run() throws Exception;
  }

  private final List<String> buffered = new ArrayList<>();
  private Random random;
  private SimulatedJvm jvm;
  private int steps;
  private int rotations;

  static Stream<Arguments> kills() {
    return IntStream.range(0, Integer.getInteger("seeds", 2))
        .boxed()
        .flatMap(seed -> IntStream.range(0, 70).mapToObj(step -> Arguments.of(seed, step)));
  }

  static IntStream seeds() {
    return IntStream.range(0, 20 * Integer.getInteger("seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("kills")
  void eachLineIsStoredOnce(int seed, int killedAt) throws Exception {
    run(seed, killedAt, false);
    assertStoredOnceBut(Set.of());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noLineIsLostThroughDropsAndBuffers(int seed) throws Exception {
    run(seed, seed * 7 % 90, true);
    assertStoredOnceBut(new HashSet<>(marks));
  }

  private void run(int seed, int killedAt, boolean isUnsteady) throws Exception {
    random = new Random(seed);
    jvm = new SimulatedJvm(container, cluster, 1, Map.of());
    jvm.dies = () -> steps++ == killedAt;
    try {
      for (int i = 0; i < ACTIONS && !jvm.dies.getAsBoolean(); i++) {
        if (isUnsteady && random.nextInt(3) == 0) {
          falter();
        } else {
          act();
        }
      }
    } catch (SimulatedJvm.Killed killed) {
      // In the middle of an action.
    }
    flushBuffer();
    jvm.kill();
    random = new Random(31L * seed + killedAt);
    finishInAnyOrder();
  }

  private void act() throws IOException {
    switch (random.nextInt(14)) {
      case 0, 1, 2 -> {
        flushBuffer();
        log(jvm);
      }
      case 3 -> jvm.logToConsole(HEADER + mark() + "\n", true);
      case 4 -> jvm.logToConsole(HEADER + mark() + "\n\tat a.B.c(" + mark() + ")\n", false);
      case 5 -> jvm.print(mark() + "\n");
      case 6 -> append(stderr, "A child " + mark() + "\n\n" + mark() + "\n");
      case 7 -> jvm.writer.tick();
      case 8, 9 -> jvm.send(random.nextBoolean());
      case 10 -> jvm.spool();
      case 11 -> rotate();
      default -> {
        now = now.plusSeconds(random.nextInt(8));
        round();
      }
    }
  }

  /** Events that are dropped, or lost with their batch. A buffer may delay their lines. */
  private void falter() throws IOException {
    jvm.nanoTime += random.nextInt(1_500_000_000);
    String mark = mark();
    buffered.add(mark);
    switch (random.nextInt(4)) {
      case 0 -> {
        jvm.dropped++;
        jvm.lines.add(mark, null);
      }
      case 1 -> {
        jvm.publish(mark);
        jvm.writer.checkpoint(false);
        jvm.undeliverable++;
        jvm.acknowledge();
      }
      default -> jvm.publish(mark);
    }
    if (random.nextBoolean()) {
      flushBuffer();
    }
  }

  private void flushBuffer() throws IOException {
    for (String mark : buffered) {
      append(syslog, HEADER + mark + "\n");
    }
    buffered.clear();
  }

  private void rotate() throws IOException {
    jvm.writer.tick();
    Files.move(syslog, container.resolve("syslog." + ++rotations));
    append(syslog, "");
  }

  /** Each file route may be the only one, and the spool may never be sent. */
  private void finishInAnyOrder() throws Exception {
    List<Route> routes = new ArrayList<>();
    routes.add(() -> into(cluster, job));
    routes.add(() -> into(cluster, Files.write(remote.resolve("dump"), Uploads.dumpOf(job))));
    routes.add(this::harvest);
    routes.add(this::settle);
    Collections.shuffle(routes, random);
    routes.subList(1 + random.nextInt(3), routes.size()).clear();
    if (random.nextBoolean()) {
      routes.add(random.nextInt(routes.size() + 1), () -> jvm.spool.forEach(jvm::deliver));
    }
    for (Route route : routes) {
      route.run();
    }
  }
}
