package io.logloom.cli.importing;

import static io.logloom.client.LogloomException.BAD_INPUT;
import static io.logloom.client.LogloomException.FAILED;
import static io.logloom.client.LogloomException.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.MasterOptions;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.kafka.KafkaTransport;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.Transport;
import io.logloom.record.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code logloom import}. A file that cannot be read fails the command, but not the other files.
 */
@Command(
    name = "import",
    description = "Sends log files to Logloom. Importing a file again adds only what is new.")
public final class ImportCommand implements Callable<Integer> {
  private static final Path STANDARD_INPUT = Path.of("-");
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(10);

  @Mixin MasterOptions master = new MasterOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, plain or gzipped, and directories of them. - is standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--namespace", paramLabel = "N", description = "The default is 'default'.")
  @Nullable String namespace;

  @Option(names = "--app", paramLabel = "A", description = "The default comes from the path.")
  @Nullable String application;

  @Option(names = "--program", paramLabel = "P", description = "The default comes from the path.")
  @Nullable String program;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Where the logs were written. The default is in the name, or this machine.")
  @Nullable String host;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "For times that name none, as in UTC or Asia/Tokyo. The default is local.")
  ZoneId zone = ZoneId.systemDefault();

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "The default is UTF-8.")
  Charset encoding = UTF_8;

  @Option(
      names = "--follow",
      description = "Sends standard input as it arrives, without waiting to see if it trickles.")
  boolean follow;

  @Override
  public Integer call() {
    if (follow && !(paths.equals(List.of(STANDARD_INPUT)) && encoding.equals(UTF_8))) {
      throw new LogloomException(
          BAD_INPUT,
          "--follow reads only standard input, in UTF-8: tail -F FILE | logloom import - --follow");
    }
    Map<Path, Source> files = new LinkedHashMap<>();
    paths.forEach(path -> filesAt(path).forEach(file -> files.put(file, sourceOf(file))));
    Report report = new Report(System.err);
    try (Transport transport = connect()) {
      Importer importer =
          new Importer(transport, new Ledger(ledgerDirectory(), report::warn), zone);
      files.forEach((path, source) -> send(path, source, importer, report));
    }
    return report.finish() ? ExitCode.OK : FAILED;
  }

  private void send(Path path, Source source, Importer importer, Report report) {
    boolean piped = path.equals(STANDARD_INPUT);
    String label = piped ? "standard input" : path.toString();
    try {
      if (piped && encoding.equals(UTF_8)) {
        sendPipe(label, source, importer, report);
        return;
      }
      try (LogFile file =
          piped ? LogFile.copyOf(System.in, encoding) : LogFile.open(path, encoding)) {
        sendWhole(label, file, source, importer, report);
      }
    } catch (IOException e) {
      report.failed(label, e);
    }
  }

  private static void sendWhole(
      String label, LogFile file, Source source, Importer importer, Report report)
      throws IOException {
    report.imported(label, importer.send(file, source, done -> report.progress(label, done)));
  }

  private void sendPipe(String label, Source source, Importer importer, Report report)
      throws IOException {
    Pipe pipe = new Pipe(System.in);
    CountDownLatch sent = new CountDownLatch(1);
    try (LogFile beginning = LogFile.of(out -> pipe.copyUntilItTrickles(out, follow), encoding)) {
      if (pipe.hasEnded()) {
        sendWhole(label, beginning, source, importer, report);
        return;
      }
      // Ctrl-C is how such an import ends, and must not cost what has been read.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(pipe, sent, report)));
      report.following(label, source.stream());
      report.imported(label, importer.follow(beginning, pipe, source), source.stream(), "");
    } finally {
      sent.countDown();
    }
  }

  private static void finish(Pipe pipe, CountDownLatch sent, Report report) {
    pipe.end();
    try {
      if (!sent.await(EXIT_PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        report.warn("Kafka has not acknowledged the last events");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Source sourceOf(Path file) {
    try {
      return new FileNames(namespace, application, program, host)
          .sourceOf(file.equals(STANDARD_INPUT) ? Path.of("/stdin") : file);
    } catch (IllegalArgumentException e) {
      throw new LogloomException(BAD_INPUT, String.valueOf(e.getMessage()), e);
    }
  }

  /** In a directory, hidden files are left out: they are checksums and editors' leftovers. */
  private static List<Path> filesAt(Path path) {
    if (path.equals(STANDARD_INPUT) || (Files.exists(path) && !Files.isDirectory(path))) {
      return List.of(path);
    }
    try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          tree.filter(Files::isRegularFile)
              .filter(file -> !("/" + path.relativize(file)).contains("/."))
              .sorted()
              .toList();
      if (files.isEmpty()) {
        throw new LogloomException(BAD_INPUT, "There are no files in " + path);
      }
      return files;
    } catch (IOException e) {
      throw unreadable(path, e);
    } catch (UncheckedIOException e) {
      throw unreadable(path, Objects.requireNonNull(e.getCause()));
    }
  }

  private static LogloomException unreadable(Path path, IOException cause) {
    return new LogloomException(
        BAD_INPUT, "Cannot import " + path + ": " + Report.reason(cause), cause);
  }

  private Transport connect() {
    JsonObject publisher = master.client().get("/v3/publisher", new Query());
    Map<String, String> values = new HashMap<>();
    Stream.of(PublisherSettings.BROKERS, PublisherSettings.TOPIC, PublisherSettings.PARTITION_KEY)
        .forEach(key -> values.put(key, publisher.text(key)));
    try {
      return new KafkaTransport(PublisherSettings.overSystemProperties(values));
    } catch (IOException e) {
      throw new LogloomException(UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  private static Path ledgerDirectory() {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    Path home =
        state.isEmpty() ? Path.of(System.getProperty("user.home"), ".local/state") : Path.of(state);
    return home.resolve("logloom/imports");
  }
}
