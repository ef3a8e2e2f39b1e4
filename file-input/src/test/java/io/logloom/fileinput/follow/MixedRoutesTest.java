package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.into;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.Uploads;
import io.logloom.record.Attributes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A random job, sent by the agent, by three kinds of import and by the harvester, in a random order
 * and with random failures. Each line has a mark of its own, such as {@code <17>}.
 */
class MixedRoutesTest extends WithFollower {
  private static final String JOB = "application_17_0004";
  private static final Pattern MARK = Pattern.compile("<\\d+>");

  private static final List<String> UNTIMED =
      List.of("plain #\n", "a.Title: #\n\tat a.B.c(#)\n\tat a.B.d(#)\n", "{\"msg\":\"#\"}\n");

  /** In these, % is a header. */
  private static final List<String> TIMED =
      List.of("%#\n", "%#\n", "%#\nmore #\n\nmore #\n", "%#\na.Title: #\n\tat a.B.c(#)\n");

  /** A file, and the events that are still to be written to it. */
  private record Log(Path path, Deque<String> events) {}

  private final List<Log> files = new ArrayList<>();
  private final Set<String> marks = new HashSet<>();

  /** The lines of the events that a route may have seen only in part. */
  private final Set<String> torn = new HashSet<>();

  @TempDir Path remote;
  private Random random;
  private Path job;
  private boolean rotates = true;
  private int rotations;

  static IntStream seeds() {
    return IntStream.range(0, 8);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyMixOfRoutesStoresEachLineOnce(int seed) throws Exception {
    submit(seed);
    cluster.placer.owners.put(JOB, "ann");
    while (write(false)) {
      failing(random.nextInt(4) == 0 ? () -> into(cluster, job) : this::agent);
    }
    finishInAnyOrder();
    assertStoredOnceBut(Set.of());
    assertThat(cluster.events())
        .extracting(event -> event.resource().get(Attributes.NAMESPACE))
        .containsOnly(seed % 2 == 0 ? "team" : "ann");
    assertThat(cluster.entries()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eventsThatTheAgentSentInPartsAreNotStoredAgain(int seed) throws Exception {
    submit(seed);
    cluster.placer.owners.put(JOB, "ann");
    while (write(true)) {
      failing(this::agent);
    }
    catchUp();
    finishInAnyOrder();
    assertStoredOnceBut(Set.of());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eventThatARouteLeftHalfSentKeepsItsEnd(int seed) throws Exception {
    submit(seed);
    cluster.placer.owners.put(JOB, "ann");
    for (int steps = random.nextInt(40); write(true); steps--) {
      if (steps > 0) {
        failing(random.nextInt(4) == 0 ? () -> into(cluster, job) : this::agent);
      }
    }
    Uploads.harvest(cluster, upload(), 0, 0);
    assertStoredOnceBut(torn);
  }

  /** Without an owner, a route sends what 0.1.0 did; {@code ReleasedImportsTest} shows that. */
  @ParameterizedTest
  @MethodSource("seeds")
  void whatWasSentToDefaultIsNotStoredAgain(int seed) throws Exception {
    submit(seed);
    rotates = false;
    for (int steps = random.nextInt(70); steps > 0 && write(false); steps--) {
      failing(seed % 2 == 0 ? () -> into(cluster, job) : this::agent);
    }
    if (seed % 2 == 1 && files.stream().anyMatch(log -> log.events().isEmpty())) {
      catchUp(); // A file's last event is taken to have been sent whole.
    }
    rotates = true;
    Set<String> lastSent = marksOfLastEventsOfSeveralLines();
    forgetPositions();
    cluster.placer.owners.put(JOB, "ann");
    while (write(false)) {
      failing(this::agent);
    }
    finishInAnyOrder();
    assertStoredOnceBut(lastSent);
  }

  private void submit(int seed) throws IOException {
    random = new Random(seed);
    job = logs.resolve(JOB);
    for (int container = 1; container <= 3; container++) {
      Path directory =
          Files.createDirectories(job.resolve("container_17_0004_01_00000" + container));
      String choice = seed % 2 == 0 ? "-Dlogloom.namespace=team" : "";
      append(directory.resolve("launch_container.sh"), marked("exec java " + choice + " #\n"));
      files.add(new Log(directory.resolve("stdout"), events(6, 0)));
      files.add(new Log(directory.resolve("stderr"), events(random.nextInt(3), 5)));
      files.add(new Log(directory.resolve("syslog"), events(0, 8)));
    }
    // The first lines of all containers are the same, and the last may lack its line break.
    for (Log log : files) {
      log.events().add(log.events().removeLast().stripTrailing() + "\n".repeat(random.nextInt(2)));
      if (log.path().endsWith("stdout")) {
        log.events().addFirst("Starting\n");
      }
    }
  }

  private Deque<String> events(int untimed, int timed) {
    Deque<String> events = new ArrayDeque<>();
    for (int i = 0; i < untimed + timed; i++) {
      List<String> kinds = i < untimed ? UNTIMED : TIMED;
      events.add(marked(kinds.get(random.nextInt(kinds.size())).replace("%", HEADER)));
    }
    return events;
  }

  private String marked(String text) {
    return Pattern.compile("#")
        .matcher(text)
        .replaceAll(
            place -> {
              String mark = "<" + marks.size() + ">";
              marks.add(mark);
              return mark;
            });
  }

  /** Writes an event or, if it may tear one, perhaps only its first line. False at the end. */
  private boolean write(boolean tears) throws IOException {
    List<Log> unfinished = files.stream().filter(log -> !log.events().isEmpty()).toList();
    if (unfinished.isEmpty()) {
      return false;
    }
    Log log = unfinished.get(random.nextInt(unfinished.size()));
    String event = log.events().removeFirst();
    boolean mayRotate = rotates && log.path().endsWith("syslog") && event.startsWith(HEADER);
    if (mayRotate && Files.exists(log.path()) && random.nextInt(6) == 0) {
      Files.move(log.path(), log.path().resolveSibling("syslog." + ++rotations));
    }
    int lineEnd = event.indexOf('\n') + 1;
    if (tears && lineEnd > 0 && lineEnd < event.length() && random.nextBoolean()) {
      torn.addAll(marksIn(event));
      log.events().addFirst(event.substring(lineEnd));
      event = event.substring(0, lineEnd);
    }
    append(log.path(), event);
    return true;
  }

  private void agent() throws IOException {
    if (random.nextInt(8) == 0) {
      restart();
    }
    round();
    round();
  }

  private void catchUp() throws IOException {
    settle();
    now = now.plusSeconds(30);
    settle();
  }

  /** Some routes, each of which may be interrupted, and then one that is not. */
  private void finishInAnyOrder() throws Exception {
    Path file = upload();
    Path dump = Files.write(remote.resolve("dump"), Uploads.dumpOf(job));
    List<IORunnable> routes = new ArrayList<>();
    routes.add(this::catchUp);
    routes.add(() -> Uploads.harvest(cluster, file, 0, 0));
    for (Path input : List.of(job, file, dump)) {
      routes.add(() -> into(cluster, input));
    }
    Collections.shuffle(routes, random);
    for (IORunnable route : routes.subList(1, 1 + random.nextInt(routes.size()))) {
      failing(route);
    }
    routes.get(0).run();
  }

  private Path upload() throws Exception {
    return new Uploads(job, remote, random.nextBoolean() ? "TFile" : "IFile", false).upload();
  }

  private void failing(IORunnable route) throws IOException {
    int odds = random.nextBoolean() ? 4 : 1000;
    cluster.arrives = () -> random.nextInt(odds) > 0;
    cluster.isAcknowledged = () -> random.nextInt(odds) > 0;
    try {
      route.run();
    } catch (LogloomException kafkaIsDown) {
      assertThat(kafkaIsDown).hasMessageContaining("Kafka is down");
    }
    cluster.arrives = () -> true;
    cluster.isAcknowledged = () -> true;
  }

  /** No later route can tell whether such an event was sent whole. */
  private Set<String> marksOfLastEventsOfSeveralLines() {
    Set<String> last = new HashSet<>();
    cluster.events().stream()
        .collect(groupingBy(event -> event.identity().get(0)))
        .values()
        .stream()
        .map(ofFile -> Collections.max(ofFile, (a, b) -> Long.compare(a.number(), b.number())))
        .map(event -> marksIn(event.message() + event.throwable()))
        .filter(lines -> lines.size() > 1)
        .forEach(last::addAll);
    return last;
  }

  private void assertStoredOnceBut(Set<String> perhapsMoreOften) {
    Map<String, Long> counts =
        cluster.events().stream()
            .flatMap(event -> marksIn(event.message() + event.throwable()).stream())
            .collect(groupingBy(Function.identity(), counting()));
    assertThat(marks).filteredOn(mark -> !counts.containsKey(mark)).as("Lost").isEmpty();
    counts.keySet().removeAll(perhapsMoreOften);
    counts.values().removeIf(count -> count == 1);
    assertThat(counts).as("Repeated").isEmpty();
    assertThat(cluster.messages()).filteredOn("Starting"::equals).hasSize(3);
  }

  /** A set, since a bare stack trace has its title as its message too. */
  private static Set<String> marksIn(String text) {
    return new HashSet<>(MARK.matcher(text).results().map(MatchResult::group).toList());
  }
}
