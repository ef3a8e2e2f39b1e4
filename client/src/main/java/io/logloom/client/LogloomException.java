package io.logloom.client;

import org.jspecify.annotations.Nullable;

/** Ends a command with one line, which names the cause and the remedy, and an exit status. */
public final class LogloomException extends RuntimeException {
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int UNAVAILABLE = 3;

  private final int exitStatus;

  public LogloomException(int exitStatus, String message) {
    this(exitStatus, message, null);
  }

  public LogloomException(int exitStatus, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitStatus = exitStatus;
  }

  public int exitStatus() {
    return exitStatus;
  }
}
