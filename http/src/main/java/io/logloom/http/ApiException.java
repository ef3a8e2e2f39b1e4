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

  public static ApiException badRequest(String message) {
    return new ApiException(ErrorCode.BAD_REQUEST, message);
  }

  public static ApiException unauthorized(String message) {
    return new ApiException(ErrorCode.UNAUTHORIZED, message);
  }

  public static ApiException forbidden(String message) {
    return new ApiException(ErrorCode.FORBIDDEN, message);
  }

  public static ApiException notFound(String message) {
    return new ApiException(ErrorCode.NOT_FOUND, message);
  }

  public static ApiException unavailable(String message) {
    return new ApiException(ErrorCode.UNAVAILABLE, message);
  }

  @Nullable Integer position() {
    return position;
  }

  public ErrorCode code() {
    return code;
  }
}
