package io.logloom.client;

import org.jspecify.annotations.Nullable;

/** Ends a command with one line, which names the cause and the remedy, and an exit status. */
public final class LogloomException extends RuntimeException {
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int UNAVAILABLE = 3;

  private final int exitStatus;
  private final String code;

  public LogloomException(int exitStatus, String message) {
    this(exitStatus, message, null);
  }

  public LogloomException(int exitStatus, String message, @Nullable Throwable cause) {
    this(exitStatus, message, cause, "");
  }

  private LogloomException(int exitStatus, String message, @Nullable Throwable cause, String code) {
    super(message, cause);
    this.exitStatus = exitStatus;
    this.code = code;
  }

  public static LogloomException badInput(String message) {
    return new LogloomException(BAD_INPUT, message);
  }

  public static LogloomException badInput(String message, Throwable cause) {
    return new LogloomException(BAD_INPUT, message, cause);
  }

  public static LogloomException failed(String message) {
    return new LogloomException(FAILED, message);
  }

  public static LogloomException failed(String message, Throwable cause) {
    return new LogloomException(FAILED, message, cause);
  }

  static LogloomException unauthorized(String message) {
    return new LogloomException(BAD_INPUT, message, null, "UNAUTHORIZED");
  }

  /** From an error that the master has sent. */
  LogloomException(JsonObject error) {
    super(error.text("message"));
    this.exitStatus = (int) error.number("exitStatus");
    this.code = error.optionalText("code").orElse("");
  }

  /** The master's name for the failure, such as NOT_FOUND; empty where it gave none. */
  public String code() {
    return code;
  }

  public int exitStatus() {
    return exitStatus;
  }
}
