package io.logloom.cli.importing;

import io.logloom.record.StreamId;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Locale;

/** Tells the user how an import is going: a line for each file, and a sum for several. */
final class Report {
  private static final Duration PROGRESS_PERIOD = Duration.ofSeconds(3);

  private final PrintStream out;
  private long lastPrintedNanos = System.nanoTime();
  private long events;
  private int imported;
  private int failed;

  Report(PrintStream out) {
    this.out = out;
  }

  void warn(String warning) {
    print("logloom: " + warning);
  }

  void progress(String file, long percent) {
    if (System.nanoTime() - lastPrintedNanos > PROGRESS_PERIOD.toNanos()) {
      print(file + ": " + percent + "%");
    }
  }

  void imported(String file, Importer.Outcome outcome) {
    Ledger.Identity identity = outcome.identity();
    String notes = "";
    if (outcome.untimedEvents() > 0) {
      notes += "; " + count(outcome.untimedEvents(), "event") + " without a recognised time";
    }
    if (identity.unchanged()) {
      notes += "; seen before, and stored only once";
    } else if (identity.lengths().size() > 1) {
      notes += "; it has grown, and only the new events are added";
    }
    imported(file, outcome.events(), identity.source().stream(), notes);
  }

  void following(String input, StreamId stream) {
    print(input + ": sending to " + stream + " as it arrives; a repeat would be stored again");
  }

  void imported(String file, long count, StreamId stream, String notes) {
    print(file + ": " + count(count, "event") + " to " + stream + notes);
    events += count;
    imported++;
  }

  void failed(String file, IOException failure) {
    warn("cannot import " + file + ": " + reason(failure));
    failed++;
  }

  /** Returns whether every file was imported. */
  boolean finish() {
    if (imported + failed > 1) {
      String failures = failed == 0 ? "" : "; " + count(failed, "file") + " failed";
      print("Imported " + count(events, "event") + " from " + count(imported, "file") + failures);
    }
    return failed == 0;
  }

  static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException denied) {
      return "no permission to read " + denied.getFile();
    } else if (failure instanceof NoSuchFileException missing) {
      return "there is no such file as " + missing.getFile();
    } else if (failure instanceof EOFException) {
      return "its gzip data is cut short";
    }
    return String.valueOf(failure.getMessage());
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private void print(String line) {
    out.println(line);
    lastPrintedNanos = System.nanoTime();
  }
}
