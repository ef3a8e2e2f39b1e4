package io.logloom.it.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.it.harness.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures appenders, each in a JVM of its own, by the CPU time of that whole JVM. */
@Command(name = "AppenderBenchmark", description = "Prints appenders' events per CPU-second.")
public final class AppenderBenchmark implements Callable<Integer> {
  private static final String LAYOUT = "%d %p [%t] %c: %m%n";

  /** An appender, configured with default settings but for those that are named. */
  enum Contender {
    LOGLOOM_LOG4J2("log4j2", "<Logloom name='only'/>"),
    KAFKA_LOG4J2(
        "log4j2",
        """
        <Kafka name='only' topic='peer' syncSend='false'><PatternLayout pattern='LAYOUT'/>
          <Property name='bootstrap.servers'>${sys:logloom.kafka.seed.brokers}</Property>
          <Property name='compression.type'>zstd</Property>
        </Kafka>
        """),
    LOGLOOM_LOGBACK(
        "logback", "<appender name='only' class='io.logloom.logback.LogloomAppender'/>"),
    FILE_LOGBACK(
        "logback",
        """
        <appender name='only' class='ch.qos.logback.core.FileAppender'>
          <file>${logloom.spool.dir}/peer.log</file><encoder><pattern>LAYOUT</pattern></encoder>
        </appender>
        """);

    private final String framework;
    private final String appender;

    Contender(String framework, String appender) {
      this.framework = framework;
      this.appender = appender.replace("LAYOUT", LAYOUT);
    }

    String configuration() {
      return (framework.equals("log4j2")
              ? "<Configuration><Appenders>%s</Appenders><Loggers><Root level='INFO'>"
                  + "<AppenderRef ref='only'/></Root></Loggers></Configuration>"
              : "<configuration>%s<root level='INFO'><appender-ref ref='only'/></root>"
                  + "</configuration>")
          .formatted(appender);
    }
  }

  @Option(names = "--corpus", paramLabel = "DIR", description = "As for bin/benchmark.")
  Path corpus;

  @Option(
      names = "--pause-every",
      paramLabel = "N",
      description = "Pauses for 1 ms after this many events (500); 0 logs at full speed.")
  int betweenPauses = 500;

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  List<Contender> contenders = List.of(Contender.values());

  public static void main(String[] args) {
    System.exit(new CommandLine(new AppenderBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Path directory = Product.newDirectory("benchmark-");
    try (EmbeddedKafka kafka = EmbeddedKafka.start(directory.resolve("kafka"), 0);
        Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrapServers()))) {
      admin
          .createTopics(
              List.of(new NewTopic("logs", 1, (short) 1), new NewTopic("peer", 1, (short) 1)))
          .all()
          .get();
      for (Contender contender : contenders) {
        System.out.printf("%-16s", contender);
        measure(contender, kafka.bootstrapServers(), directory);
      }
      boolean dropped = reportsDrops(kafka.bootstrapServers());
      System.out.println(dropped ? "Logloom DROPPED events." : "Logloom dropped nothing.");
      return dropped ? 1 : 0;
    } finally {
      MoreFiles.deleteRecursively(directory);
    }
  }

  private void measure(Contender contender, String brokers, Path directory) throws Exception {
    Path file = Files.writeString(directory.resolve("logging.xml"), contender.configuration());
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "-Xms3g",
                "-XX:+UseParallelGC",
                "-Dlogloom.kafka.seed.brokers=" + brokers,
                "-Dlogloom.log.kafka.topic=logs",
                "-Dlogloom.spool.dir=" + directory,
                "-cp",
                System.getProperty("java.class.path"),
                AppenderLoad.class.getName(),
                contender.framework,
                file.toString(),
                Integer.toString(betweenPauses)));
    if (corpus != null) {
      command.add(corpus.toString());
    }
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(contender + " failed");
    }
  }

  private static boolean reportsDrops(String brokers) {
    List<TopicPartition> only = List.of(new TopicPartition("logs", 0));
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", brokers, "auto.offset.reset", "earliest"),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      consumer.assign(only);
      long end = consumer.endOffsets(only).get(only.get(0));
      while (consumer.position(only.get(0)) < end) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          if (new String(record.value(), ISO_8859_1).contains("logloom.dropped")) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
