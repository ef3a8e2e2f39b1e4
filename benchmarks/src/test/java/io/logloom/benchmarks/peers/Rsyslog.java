package io.logloom.benchmarks.peers;

import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** rsyslog daemons, which read no configuration but the one given here. */
final class Rsyslog {
  /** The reason to give where {@link #installed} finds nothing. */
  static final String NOT_INSTALLED = "it needs rsyslogd on the path, with its Kafka modules";

  private static final String FROM_KAFKA =
      """
      module(load="imkafka")
      input(type="imkafka" broker="%1$s" topic="%2$s" consumerGroup="%2$s" ruleset="deliver"
        confParam=["auto.offset.reset=earliest", "queued.min.messages=10000000",
          "queued.max.messages.kbytes=1048576", "session.timeout.ms=1800000",
          "max.poll.interval.ms=1800000", "socket.timeout.ms=300000"])
      """;

  private static final String FROM_SYSLOG =
      """
      global(net.enableDNS="off")
      module(load="imtcp")
      input(type="imtcp" address="127.0.0.1" port="%d" ruleset="deliver")
      """;

  /** With a direct queue, the thread that receives a message also writes it. */
  private static final String TO_FILE =
      """
      template(name="line" type="string" string="%%rawmsg%%\\n")
      ruleset(name="deliver" queue.type="Direct") {
        action(type="omfile" file="%s/events.log" template="line" ioBufferSize="1m"
          flushOnTXEnd="off" asyncWriting="on" flushInterval="1")
      }
      """;

  private static final String TO_KAFKA =
      """
      module(load="omkafka")
      template(name="line" type="string" string="%%rawmsg%%")
      ruleset(name="deliver" queue.type="Direct") {
        action(type="omkafka" broker="%s" topic="%s" template="line"
          confParam=["compression.codec=%s", "compression.level=1", "acks=all", "linger.ms=100",
            "queue.buffering.max.messages=10000000"])
      }
      """;

  private final SuiteContext context;

  private Rsyslog(SuiteContext context) {
    this.context = context;
  }

  static Optional<Rsyslog> installed(SuiteContext context) throws IOException {
    if (!Timing.isInstalled("rsyslogd")) {
      return Optional.empty();
    }
    Rsyslog rsyslog = new Rsyslog(context);
    Path modules =
        rsyslog.write(
            "module(load=\"imkafka\") module(load=\"omkafka\") action(type=\"omfile\" file=\"/dev/null\")");
    try (Command check =
        Product.packaged().startThrough(Path.of("rsyslogd"), "-N1", "-f", modules)) {
      return check.await().status() == 0 ? Optional.of(rsyslog) : Optional.empty();
    }
  }

  ReadingPeer saver(Topic topic, Path store) throws IOException {
    TextFiles files = new TextFiles(store);
    return new ReadingPeer(
        start(FROM_KAFKA.formatted(topic.brokers(), topic.name()) + TO_FILE.formatted(store)),
        () -> files.lines() >= topic.records(),
        files::lines);
  }

  PeerProcess syslogToFile(int port, Path store) throws IOException {
    return start(FROM_SYSLOG.formatted(port) + TO_FILE.formatted(store));
  }

  PeerProcess syslogToKafka(int port, Topic topic, String compression) throws IOException {
    return start(
        FROM_SYSLOG.formatted(port)
            + TO_KAFKA.formatted(topic.brokers(), topic.name(), compression));
  }

  private PeerProcess start(String configuration) throws IOException {
    return PeerProcess.start("rsyslogd", "-n", "-iNONE", "-f", write(configuration));
  }

  private Path write(String configuration) throws IOException {
    return Files.writeString(
        context.newDirectory("rsyslog").resolve("rsyslog.conf"), configuration);
  }
}
