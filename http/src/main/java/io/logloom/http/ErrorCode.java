package io.logloom.http;

/** Why a request failed, with the HTTP status and the command's exit status that say so. */
public enum ErrorCode {
  BAD_REQUEST(400, 2),
  UNAUTHORIZED(401, 2),
  FORBIDDEN(403, 2),
  NOT_FOUND(404, 2),
  METHOD_NOT_ALLOWED(405, 2),
  TOO_LARGE(413, 2),
  /** Too much is in progress; the same request will work later. */
  BUSY(429, 3),
  INTERNAL(500, 1),
  /** Something that the master depends on is down or busy; the same request may work later. */
  UNAVAILABLE(503, 3);

  private final int httpStatus;
  final int exitStatus;

  ErrorCode(int httpStatus, int exitStatus) {
    this.httpStatus = httpStatus;
    this.exitStatus = exitStatus;
  }

  public int httpStatus() {
    return httpStatus;
  }
}
