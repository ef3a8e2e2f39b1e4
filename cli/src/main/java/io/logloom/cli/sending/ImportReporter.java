package io.logloom.cli.sending;

import io.logloom.client.print.Terminal;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.importing.ImportInput;
import io.logloom.fileinput.importing.ImportResult;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints an import's progress: a bar, a line for each file, and a total if there are several. */
final class ImportReporter {
  private static final int BAR_WIDTH = 30;
  private static final Duration CONFIRMED_EVERY = Duration.ofMillis(250);
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream out;
  private final boolean isTerminal;
  private final Duration period;
  private final long totalBytes;
  private final List<String> unconfirmed = new ArrayList<>();
  private Deadline nextConfirmation = Deadline.after(CONFIRMED_EVERY);
  private Deadline nextBar;
  private long bytesOfDone;
  private long bytesOfCurrent;
  private long events;
  private long newEvents;
  private long uncertainEvents;
  private int imported;
  private int failed;

  /** On a terminal the bar is redrawn in place. Elsewhere it is printed every few seconds. */
  ImportReporter(PrintStream out, boolean isTerminal, long totalBytes) {
    this.out = out;
    this.isTerminal = isTerminal;
    this.period = Duration.ofMillis(isTerminal ? 100 : 5000);
    this.nextBar = Deadline.after(period);
    this.totalBytes = totalBytes;
  }

  void warn(String warning) {
    print("logloom: " + warning);
  }

  void progress(long moreBytes) {
    bytesOfCurrent += moreBytes;
    if (totalBytes > 0 && nextBar.hasPassed()) {
      long done = Math.min(totalBytes, bytesOfDone + bytesOfCurrent);
      String filled = "=".repeat((int) (BAR_WIDTH * done / totalBytes));
      String bar =
          String.format(
              Locale.ROOT,
              "[%s%s] %d%% of %,.1f MB",
              filled,
              " ".repeat(BAR_WIDTH - filled.length()),
              100 * done / totalBytes,
              totalBytes / 1e6);
      out.print(isTerminal ? ERASE_LINE + bar : bar + "\n");
      nextBar = Deadline.after(period);
    }
  }

  void following(ImportInput input, StreamId stream) {
    print(
        "%s: sending to %s as it arrives; a repeat would be stored again"
            .formatted(input.label(), stream));
  }

  /** The file's line is printed at the next {@link #confirm}. */
  void imported(ImportInput input, ImportResult result) {
    String line = input.label() + ": " + count(result.events(), "event");
    if (!result.streams().isEmpty()) {
      int others = result.streams().size() - 1;
      line += " to " + result.streams().first();
      line += others == 0 ? "" : " and " + count(others, "other stream");
    }
    long uncertain = result.newEvents().isPresent() ? 0 : result.events();
    line += newEventsText(result.newEvents().orElse(0), uncertain);
    if (result.untimedEvents() > 0) {
      line += "; " + count(result.untimedEvents(), "event") + " without a recognised time";
    }
    unconfirmed.add(line);
    warningsOf(result).forEach(text -> unconfirmed.add("logloom: " + input.label() + ": " + text));
    newEvents += result.newEvents().orElse(0);
    uncertainEvents += uncertain;
    events += result.events();
    imported++;
    done(input);
  }

  private static List<String> warningsOf(ImportResult result) {
    List<String> warnings = new ArrayList<>(result.warnings());
    if (result.invalidLines() > 0) {
      warnings.add(
          "invalid bytes were replaced in %s; give the file's --encoding"
              .formatted(count(result.invalidLines(), "line")));
    }
    if (result.nonJsonLines() > 0) {
      warnings.add(
          count(result.nonJsonLines(), "line")
              + " among JSON lines held no valid JSON object, and went in as text");
    }
    return warnings;
  }

  void failed(ImportInput input, IOException failure) {
    unconfirmed.add("logloom: cannot import " + input.label() + ": " + FileIo.reason(failure));
    failed++;
    done(input);
  }

  /** Whether it is time to confirm. Waiting for Kafka after each small file would be slow. */
  boolean isDue() {
    return nextConfirmation.hasPassed();
  }

  /** Prints the pending lines. Call it once Kafka has acknowledged those files' events. */
  void confirm() {
    unconfirmed.forEach(this::print);
    unconfirmed.clear();
    nextConfirmation = Deadline.after(CONFIRMED_EVERY);
  }

  /** Returns whether every file was imported. */
  boolean finish() {
    if (imported + failed > 1) {
      String failures = failed == 0 ? "" : "; " + count(failed, "file") + " failed";
      String total = count(events, "event") + " from " + count(imported, "file");
      print("Imported " + total + newEventsText(newEvents, uncertainEvents) + failures);
    }
    return failed == 0;
  }

  private void done(ImportInput input) {
    bytesOfDone += input.size();
    bytesOfCurrent = 0;
  }

  private static String newEventsText(long certain, long uncertain) {
    String known = String.format(Locale.ROOT, ", %,d new", certain);
    if (uncertain == 0) {
      return known;
    }
    return (certain == 0 ? "" : known)
        + "; cannot tell how many of "
        + count(uncertain, "event")
        + " are new, because the master cannot read all that was sent before";
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private void print(String line) {
    out.println((isTerminal ? ERASE_LINE : "") + Terminal.printable(line));
  }
}
