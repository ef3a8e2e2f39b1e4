package io.logloom.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import io.logloom.core.Json;
import io.logloom.it.harness.CollectorHost;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Sockets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;

/**
 * Measures a stand-alone collector with default settings, from one TCP connection until Kafka has
 * acknowledged everything. The time is the CPU time of its whole process. An argument names a
 * corpus's directory.
 */
public final class SyslogBenchmark {
  private static final int ROUNDS = 3;
  private static final int REPEAT = 2;
  private static final int[] SEVERITIES = {7, 7, 6, 4, 3, 2};
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  private SyslogBenchmark() {}

  public static void main(String[] args) throws IOException {
    Corpus corpus =
        args.length == 0
            ? Corpus.generate(Corpus.GENERATED_EVENTS)
            : Corpus.read(Path.of(args[0]), Corpus.GENERATED_EVENTS);
    byte[] messages = asSyslog(corpus);
    long events = (long) REPEAT * corpus.lines().size();
    int port = Sockets.freePort();
    Path directory = Product.newDirectory("benchmark-");
    try (RunningSandbox sandbox = RunningSandbox.start(directory);
        Command collector =
            CollectorHost.beside(sandbox, Map.of("collector.syslog.port", port))
                .start("collector", "run")) {
      Product.eventually().until(() -> collector.outSoFar().contains("is serving"));
      for (int round = 0; round <= ROUNDS; round++) {
        Duration before = cpuOf(collector);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
          for (int i = 0; i < REPEAT; i++) {
            socket.getOutputStream().write(messages);
          }
        }
        long expected = (round + 1) * events;
        Product.eventually().until(() -> acknowledged(sandbox) == expected);
        double seconds = cpuOf(collector).minus(before).toMillis() / 1e3;
        System.out.printf(
            "%-8s %,d events in %.1f CPU-seconds: %,.0f a CPU-second%n",
            round == 0 ? "warm-up" : "round " + round, events, seconds, events / seconds);
      }
    } finally {
      MoreFiles.deleteRecursively(directory);
    }
  }

  private static byte[] asSyslog(Corpus corpus) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Line line : corpus.lines()) {
      String header =
          "<"
              + (8 + SEVERITIES[line.level().ordinal()])
              + ">"
              + TIME.format(Instant.ofEpochMilli(line.millis()));
      String text =
          String.join(
              " ",
              header,
              line.host(),
              line.program() + "[4711]:",
              line.logger() + ":",
              line.message());
      out.writeBytes((text + "\n").getBytes(UTF_8));
    }
    return out.toByteArray();
  }

  private static long acknowledged(RunningSandbox sandbox) throws IOException {
    return Json.MAPPER
        .readTree(sandbox.fetch("/v3/status"))
        .path("collectors")
        .findValues("events")
        .stream()
        .mapToLong(count -> count.asLong())
        .sum();
  }

  private static Duration cpuOf(Command collector) {
    return collector.process().info().totalCpuDuration().orElseThrow();
  }
}
