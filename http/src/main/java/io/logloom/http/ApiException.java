package io.logloom.http;

import org.jspecify.annotations.Nullable;

/** A failed request. The message is shown to the user, so it names the cause and the remedy. */
public final class ApiException extends RuntimeException {
  private final ErrorCode code;
  private final @Nullable Integer position;

  public ApiException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public ApiException(ErrorCode code, String message, @Nullable Throwable cause) {
    this(code, message, cause, null);
  }

  /** {@code position} is where in the client's text the mistake lies. */
  public ApiException(
      ErrorCode code, String message, @Nullable Throwable cause, @Nullable Integer position) {
    super(message, cause);
    this.code = code;
    this.position = position;
  }

  @Nullable Integer position() {
    return position;
  }

  public ErrorCode code() {
    return code;
  }
}
