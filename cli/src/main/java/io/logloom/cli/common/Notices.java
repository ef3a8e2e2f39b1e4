package io.logloom.cli.common;

import io.logloom.client.JsonObject;
import io.logloom.client.api.Hint;
import io.logloom.client.api.Remarks;
import io.logloom.client.print.Terminal;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Prints remarks about a command's answer to standard error. A notice says what is missing, and
 * makes the command exit with {@link #INCOMPLETE}. A note only informs.
 */
public final class Notices {
  private static final int INCOMPLETE = 4;

  /** A process runs one command. */
  private static final AtomicBoolean INCOMPLETE_ANSWER = new AtomicBoolean();

  private Notices() {}

  /** Prints the {@code notes}, {@code hints} and {@code notices} of one of the master's answers. */
  public static void print(JsonObject answer) {
    Remarks remarks = answer.as(Remarks.class);
    remarks.notes().forEach(Notices::note);
    remarks.hints().forEach(Notices::hint);
    remarks.notices().forEach(Notices::missing);
  }

  public static void missing(String text) {
    INCOMPLETE_ANSWER.set(true);
    note(text);
  }

  public static void hint(Hint hint) {
    note(hint.toString());
  }

  public static void note(String text) {
    System.err.println("logloom: " + Terminal.printable(text));
  }

  /** A command that has failed keeps its own status. */
  public static int exitStatus(int commandStatus) {
    return commandStatus == 0 && INCOMPLETE_ANSWER.get() ? INCOMPLETE : commandStatus;
  }
}
