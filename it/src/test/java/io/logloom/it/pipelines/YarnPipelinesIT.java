package io.logloom.it.pipelines;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The documented pipelines in a saver's container, writing to HDFS. */
@Tag("long")
final class YarnPipelinesIT {
  private static final Path EXAMPLES = Product.HOME.resolve("docs/examples");
  private static final Pattern WHOLE_EVENT = Pattern.compile(" - event (\\d+) x*+ end$");

  private static RunningSandbox sandbox;
  private static FileSystem hdfs;
  private static Path config;

  /** The example appender is built as the manual says, and is there before the master starts. */
  @BeforeAll
  static void start() throws IOException {
    Path directory = Product.newDirectory("yarn-pipelines-");
    config = Files.createDirectories(directory.resolve("ext/logging/config"));
    Path lib = Files.createDirectories(config.resolveSibling("lib"));
    Path classes = Product.newDirectory("classes-");
    try (Stream<Path> jars = Files.list(Product.HOME.resolve("lib/container"))) {
      String classPath = jars.map(Path::toString).collect(Collectors.joining(":"));
      run(
          "javac",
          "-proc:none",
          "-cp",
          classPath,
          "-d",
          classes,
          EXAMPLES + "/example/ErrorDigest.java");
    }
    run("jar", "cf", lib.resolve("digest.jar"), "-C", classes, ".");
    Files.copy(EXAMPLES.resolve("errors.xml"), config.resolve("errors.xml"));
    sandbox =
        RunningSandbox.start(
            directory,
            "--yarn",
            "--set",
            "log.process.pipeline.checkpoint.interval.ms=1000",
            "--set",
            "log.pipeline.audit.size=50KB");
    Configuration hadoop = new Configuration();
    hadoop.addResource(directory.resolve("conf/core-site.xml").toUri().toURL());
    hdfs = FileSystem.newInstance(hadoop);
  }

  @AfterAll
  static void stop() throws IOException {
    hdfs.close();
    sandbox.close();
  }

  @Test
  void theExampleAppenderGetsItsSaversNumberFilesAndMetrics() throws Exception {
    Source source = new Source(1, StreamId.parse("shop/Cart/Billing"));
    RecordEncoder encoder = new RecordEncoder(source);
    encoder.begin(0, 1, Level.ERROR, "a").throwable("a.Outer\nCaused by: a.Inner: no").end();
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka.send(source.stream(), encoder.finish()).get();
    }

    eventually()
        .ignoreExceptionsInstanceOf(IOException.class)
        .untilAsserted(() -> assertThat(lines("/logloom/digests")).contains("Billing a.Inner 1"));
    assertThat(list("/logloom/digests").get(0).getPath().getName()).startsWith("0-");
    eventually()
        .untilAsserted(
            () ->
                assertThat(sandbox.fetch("/metrics"))
                    .containsPattern("pipeline_metric\\{pipeline=\"errors\",name=\"errors\"} [1-9]")
                    .contains("logloom_pipeline_running{pipeline=\"errors\"} 1"));
  }

  @Test
  void filesRollAndAKilledSaverMissesNothing() throws Exception {
    Files.copy(EXAMPLES.resolve("by-application.xml"), config.resolve("audit.xml"));
    String directory = "/logloom/audit/shop/Small";

    sendAroundAKill("audit", "audit.Access", "shop/Small/p", 200, directory);

    assertThat(names(directory)).contains("audit-0.log", "audit-0.log.1", "audit-0.log.2");
    assertThat(list(directory).get(0).getPermission()).hasToString("rw-r-----");
  }

  @Test
  void aPipelineThatWasWrittenForCdapRuns() throws Exception {
    Files.copy(
        Product.SOURCE.resolve("it/src/test/resources/pipelines/cdap.xml"),
        config.resolve("orders.xml"));
    String directory = "/logloom/kept/text/shop/Medium/orders";

    // It rolls at 1 MB.
    sendAroundAKill("orders", "shop.Orders", "shop/Medium/p", 1_800, directory);

    assertThat(names(directory)).containsExactly("saver-0.log", "saver-0.log.1");
    assertThat(hdfs.getFileStatus(hadoopPath(directory)).getPermission()).hasToString("rwx--x--x");
  }

  @Test
  void theExampleOfCdapsManualRunsAsWritten() throws Exception {
    Path manual = Product.SOURCE.resolve("../shared/background/000_49933a8d9870427a.txt");
    assumeTrue(Files.exists(manual), "CDAP's manual is not beside the project");
    Matcher example =
        Pattern.compile("(?s)<\\?xml.*?</configuration>").matcher(Files.readString(manual));
    assertThat(example.find()).isTrue();
    Files.writeString(config.resolve("example.xml"), example.group());
    String logger = "io.cdap.cdap.logging.plugins.RollingLocationLogAppenderTest";
    String directory = "/logloom/plugins/applogs/shop/Large/securityLogs";

    // It rolls at 100 MB.
    sendAroundAKill("example", logger, "shop/Large/p", 180_000, directory);

    assertThat(names(directory)).containsExactly("logFile-0.log", "logFile-0.log.1");
    assertThat(hdfs.getFileStatus(hadoopPath(directory)).getPermission()).hasToString("rwxr--r--");
  }

  /** The saver dies with an open file, and with events that it has read but not written. */
  private static void sendAroundAKill(
      String pipeline, String logger, String stream, int eventBytes, String directory)
      throws Exception {
    sandbox.logloom().succeed("pipeline", "reload");
    Source source = new Source(stream.hashCode(), StreamId.parse(stream));
    long saver = sandbox.status().at("/savers/0/pid").asLong();
    try (Kafka kafka = Kafka.of(sandbox)) {
      send(kafka, source, logger, eventBytes, 0, 200);
      eventually().until(() -> hdfs.exists(hadoopPath(directory)));
      send(kafka, source, logger, eventBytes, 200, 400);
      Product.signal("KILL", saver);
      send(kafka, source, logger, eventBytes, 400, 600);
    }

    eventually()
        .until(
            () -> {
              JsonNode status = sandbox.status();
              return status.at("/savers/0/pid").asLong(saver) != saver
                  && status.path("pipelines").findParents("file").stream()
                      .filter(one -> one.path("name").asText().equals(pipeline))
                      .anyMatch(one -> one.path("lag").asLong() == 0);
            });
    BitSet found = new BitSet();
    for (String line : lines(directory)) {
      Matcher event = WHOLE_EVENT.matcher(line);
      if (event.find()) {
        found.set(Integer.parseInt(event.group(1)));
      }
    }
    assertThat(found.nextClearBit(0)).as("the first event that is missing").isEqualTo(600);
  }

  private static void send(Kafka kafka, Source source, String logger, int bytes, int from, int to)
      throws Exception {
    RecordEncoder encoder = new RecordEncoder(source);
    List<Future<?>> sent = new ArrayList<>();
    for (int number = from; number < to; number++) {
      encoder
          .begin(number, System.currentTimeMillis() * 1_000_000, Level.INFO, logger)
          .message("event " + number + " " + "x".repeat(bytes) + " end")
          .end();
      sent.add(kafka.send(source.stream(), encoder.finish()));
    }
    for (Future<?> acknowledgement : sent) {
      acknowledgement.get();
    }
  }

  private static org.apache.hadoop.fs.Path hadoopPath(String path) {
    return new org.apache.hadoop.fs.Path(path);
  }

  private static List<FileStatus> list(String directory) throws IOException {
    return List.of(hdfs.listStatus(hadoopPath(directory)));
  }

  private static List<String> names(String directory) throws IOException {
    return list(directory).stream().map(file -> file.getPath().getName()).toList();
  }

  private static List<String> lines(String directory) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileStatus file : list(directory)) {
      try (var in = new BufferedReader(new InputStreamReader(hdfs.open(file.getPath()), UTF_8))) {
        in.lines().forEach(lines::add);
      }
    }
    return lines;
  }

  private static void run(String tool, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
