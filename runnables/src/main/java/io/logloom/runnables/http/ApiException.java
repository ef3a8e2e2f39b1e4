package io.logloom.runnables.http;

import org.jspecify.annotations.Nullable;

/** A failed request. The message is shown to the user, so it names the cause and the remedy. */
public final class ApiException extends RuntimeException {
  private final ErrorCode code;

  public ApiException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public ApiException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }
}
