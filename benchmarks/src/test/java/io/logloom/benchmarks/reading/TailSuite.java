package io.logloom.benchmarks.reading;

import static io.logloom.benchmarks.reading.Requests.search;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jdk.jfr.consumer.RecordingFile;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;

/** Many searches at once of a corpus that is only in Kafka, each round in a new sandbox. */
public final class TailSuite implements Suite {
  private static final int SEARCHES = 30;

  @Override
  public void run(SuiteContext context) throws Exception {
    context
        .list(
            "%d searches at once of %,d unsaved events"
                .formatted(SEARCHES, context.corpus().size()))
        .cold()
        .row("A heap of 1 GB", () -> round(context))
        .printByFigure(false);
  }

  private static List<Measurement> round(SuiteContext context) throws Exception {
    try (RunningSandbox sandbox =
            RunningSandbox.start(
                Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Xmx1g"),
                context.newDirectory("sandbox"),
                "--yarn",
                "--set=log.saver.hang.timeout.ms=3600000");
        Kafka kafka = Kafka.of(sandbox)) {
      long saver = sandbox.status().at("/savers/0/pid").asLong();
      Path recording = sandbox.directory().resolve("sockets.jfr");
      Product.signal("STOP", saver);
      try {
        jcmd(
            sandbox,
            "JFR.start",
            "settings=none",
            "+jdk.SocketRead#enabled=true",
            "+jdk.SocketRead#threshold=0ms",
            "+jdk.SocketRead#stackTrace=false");
        new CorpusPublisher(kafka, context.corpus(), CorpusPublisher.EVENTS_A_RECORD).publish(1);
        Duration first = searchAtOnce(sandbox, context.corpus());
        Duration again = searchAtOnce(sandbox, context.corpus());
        jcmd(sandbox, "JFR.dump", "filename=" + recording);
        assertThat(sandbox.logloom().succeed("usage", "--format", "json").out())
            .as("saved streams")
            .doesNotContain("benchmark");
        return List.of(
            Measurement.millis("Until all are answered", first),
            Measurement.millis("The same searches again", again),
            Measurement.cost(
                "Bytes read from Kafka, for each byte in the topic",
                (double) bytesRead(recording, sandbox.port("kafka")) / topicBytes(kafka)));
      } finally {
        Product.signal("CONT", saver);
      }
    }
  }

  /** Each is another user's, and must be complete. */
  private static Duration searchAtOnce(RunningSandbox sandbox, Corpus corpus) throws Exception {
    long rare =
        corpus.lines().stream().filter(line -> line.message().contains(Corpus.RARE_WORD)).count();
    List<Callable<List<Measurement>>> searches = new ArrayList<>();
    for (int user = 0; user < SEARCHES; user++) {
      Requests requests = new Requests(sandbox, "user" + user);
      List<ResultTable.Trial> kinds =
          List.of(
              requests.lines(search("", ""), 100),
              requests.lines(search("", Corpus.RARE_WORD), rare),
              requests.number(search("/count", "*" + Corpus.RARE_WORD + "*"), "count", rare),
              requests.number(search("/histogram", ""), "total", corpus.size()),
              requests.number(search("/top", ""), "total", corpus.size()),
              requests.number(search("/patterns", ""), "total", corpus.size()));
      searches.add(kinds.get(user % kinds.size())::run);
    }
    ExecutorService users = Executors.newFixedThreadPool(SEARCHES);
    try {
      return Timing.wall(
          () -> {
            for (Future<?> answer : users.invokeAll(searches)) {
              answer.get();
            }
          });
    } finally {
      users.shutdownNow();
    }
  }

  private static void jcmd(RunningSandbox sandbox, String... command) {
    Timing.command(
        Product.packaged(),
        Path.of(System.getProperty("java.home"), "bin", "jcmd"),
        sandbox.command().process().pid(),
        List.of(command));
  }

  /** By all of Kafka's clients in the sandbox's JVM, so no consumer of the master is missed. */
  private static long bytesRead(Path recording, String port) throws IOException {
    return RecordingFile.readAllEvents(recording).stream()
        .filter(event -> event.hasField("port") && event.getInt("port") == Integer.parseInt(port))
        .mapToLong(event -> event.getLong("bytesRead"))
        .sum();
  }

  private static long topicBytes(Kafka kafka) throws Exception {
    try (Admin admin = kafka.admin()) {
      List<Integer> brokers = admin.describeCluster().nodes().get().stream().map(Node::id).toList();
      return admin.describeLogDirs(brokers).allDescriptions().get().values().stream()
          .flatMap(broker -> broker.values().stream())
          .flatMap(directory -> directory.replicaInfos().entrySet().stream())
          .filter(replica -> replica.getKey().topic().equals(Kafka.TOPIC))
          .mapToLong(replica -> replica.getValue().size())
          .sum();
    }
  }
}
