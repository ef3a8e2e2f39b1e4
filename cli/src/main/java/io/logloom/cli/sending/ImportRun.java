package io.logloom.cli.sending;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.ImportInput;
import io.logloom.fileinput.importing.Importer;
import io.logloom.fileinput.importing.PipeInput;
import io.logloom.fileinput.importing.TemporaryFile;
import io.logloom.fileinput.send.RecordSender;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends one command's inputs in turn, and reports each once Kafka has its events. */
final class ImportRun {
  private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(10);

  private final Importer importer;
  private final RecordSender sender;
  private final ImportReporter reporter;
  private final boolean follow;

  ImportRun(Importer importer, RecordSender sender, ImportReporter reporter, boolean follow) {
    this.importer = importer;
    this.sender = sender;
    this.reporter = reporter;
    this.follow = follow;
  }

  /** {@code piped} is the input for standard input, if that may be streamed as it arrives. */
  void send(List<ImportInput> inputs, @Nullable ImportInput piped) {
    try {
      Map<String, List<ImportInput>> unseenJobs =
          inputs.stream().collect(groupingBy(Importer::jobOf));
      for (ImportInput input : inputs) {
        importer.lookAhead(requireNonNullElse(unseenJobs.remove(Importer.jobOf(input)), List.of()));
        send(input, input.equals(piped));
        if (reporter.isDue()) {
          confirm();
        }
      }
      sender.finish();
      reporter.confirm();
    } catch (LogloomException e) {
      if (e.exitStatus() == LogloomException.BAD_INPUT) {
        confirmEarlierInputs(e);
      }
      throw new LogloomException(
          e.exitStatus(),
          e.getMessage() + ". The import is incomplete; running it again adds only what is missing",
          e);
    }
  }

  private void send(ImportInput input, boolean mayTrickle) {
    try {
      if (mayTrickle) {
        sendPipe();
      } else {
        reporter.imported(input, importer.send(input, reporter::progress));
      }
    } catch (IOException e) {
      reporter.failed(input, e);
    }
  }

  private void confirm() {
    sender.awaitAll();
    reporter.confirm();
  }

  /** When an input is refused, the buffered records of the inputs before it must still be sent. */
  private void confirmEarlierInputs(LogloomException refusal) {
    try {
      confirm();
    } catch (LogloomException e) {
      refusal.addSuppressed(e);
    }
  }

  private void sendPipe() throws IOException {
    // Report the earlier files first, since the pipe may be silent for long.
    confirm();
    PipeInput pipe = new PipeInput(System.in);
    CountDownLatch sent = new CountDownLatch(1);
    try (TemporaryFile gathered = new TemporaryFile()) {
      pipe.copyUntilItTrickles(gathered.output(), follow);
      ImportInput input = ImportInput.standard(gathered::open);
      if (pipe.hasEnded()) {
        reporter.imported(input, importer.send(input, reporter::progress));
        return;
      }
      // Such an import ends with Ctrl-C, which must not lose what has been read.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(pipe, sent)));
      reporter.following(input, importer.sourceOf(input).stream());
      reporter.imported(input, importer.follow(input, pipe));
      sender.finish();
      reporter.confirm();
    } finally {
      sent.countDown();
    }
  }

  private void finish(PipeInput pipe, CountDownLatch sent) {
    pipe.end();
    try {
      if (!sent.await(EXIT_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        reporter.warn("Kafka has not acknowledged the last events");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
