package io.logloom.cli.importing;

import static io.logloom.client.LogloomException.BAD_INPUT;
import static io.logloom.client.LogloomException.FAILED;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.logloom.cli.MasterOptions;
import io.logloom.cli.files.Contents;
import io.logloom.cli.files.Delivery;
import io.logloom.cli.files.FileOptions;
import io.logloom.cli.files.FileSettings;
import io.logloom.cli.files.MasterLedger;
import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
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
  private static final String STANDARD_INPUT = "-";
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(10);

  @Mixin MasterOptions master = new MasterOptions();
  @Mixin FileOptions options = new FileOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Files, plain or compressed, and directories; local or hdfs://. - is standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Where the logs were written. The default is in the name, or this machine.")
  @Nullable String host;

  @Option(
      names = "--follow",
      description = "Sends standard input as it arrives, without waiting to see if it trickles.")
  boolean follow;

  @Override
  public Integer call() {
    FileSettings settings = FileOptions.settings(options.given(), host);
    if (follow && !(paths.equals(List.of(STANDARD_INPUT)) && settings.keepsAscii())) {
      throw new LogloomException(
          BAD_INPUT,
          "--follow reads only standard input, and not UTF-16; 'logloom agent' follows files");
    }
    Input standard = Input.standard(() -> System.in);
    List<Input> inputs = new ArrayList<>();
    for (String path : paths) {
      inputs.addAll(path.equals(STANDARD_INPUT) ? List.of(standard) : filesAt(path));
    }
    Report report =
        new Report(
            System.err,
            Boolean.getBoolean("logloom.terminal"),
            inputs.stream().mapToLong(Input::size).sum());
    MasterClient client = master.client();
    MasterLedger ledger = new MasterLedger(client);
    try (Delivery delivery = Delivery.connect(client.get("/v3/publisher", new Query()))) {
      Importer importer = new Importer(settings, delivery, ledger);
      for (Input input : inputs) {
        send(input, input.equals(standard) && settings.keepsAscii(), importer, report);
      }
    } finally {
      ledger.flush();
    }
    return report.finish() ? ExitCode.OK : FAILED;
  }

  private void send(Input input, boolean mayTrickle, Importer importer, Report report) {
    try {
      if (mayTrickle) {
        sendPipe(importer, report);
      } else {
        report.imported(input, importer.send(input, report::progress));
      }
    } catch (IOException e) {
      report.failed(input, e);
    } catch (LogloomException e) {
      throw new LogloomException(
          e.exitStatus(),
          e.getMessage() + ". The import is incomplete; running it again adds only what is missing",
          e);
    }
  }

  private void sendPipe(Importer importer, Report report) throws IOException {
    Pipe pipe = new Pipe(System.in);
    CountDownLatch sent = new CountDownLatch(1);
    Path temporary = Files.createTempFile("logloom-import-", null);
    try (FileChannel gathered = FileChannel.open(temporary, READ, WRITE, DELETE_ON_CLOSE)) {
      pipe.copyUntilItTrickles(Channels.newOutputStream(gathered), follow);
      Input input = Input.standard(() -> Channels.newInputStream(gathered.position(0)));
      if (pipe.hasEnded()) {
        report.imported(input, importer.send(input, report::progress));
        return;
      }
      // Ctrl-C is how such an import ends, and must not cost what has been read.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(pipe, sent, report)));
      report.following(input, importer.sourceOf(input).stream());
      report.imported(input, importer.follow(input, pipe));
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

  private static List<Input> filesAt(String path) {
    try {
      List<Input> files =
          path.matches("[a-z][a-z0-9]*:/.*")
              ? HadoopFiles.at(path)
              : Input.localFilesAt(Path.of(path));
      if (files.isEmpty()) {
        throw new LogloomException(BAD_INPUT, "There are no files in " + path);
      }
      return files;
    } catch (IOException e) {
      throw new LogloomException(BAD_INPUT, "Cannot import " + path + ": " + Contents.reason(e), e);
    }
  }
}
