package io.logloom.search.query;

/** A query that cannot be parsed, and the index in its text up to which it made sense. */
public final class BadQueryException extends IllegalArgumentException {
  private final int position;

  BadQueryException(String message, int position, Throwable cause) {
    super(message, cause);
    this.position = position;
  }

  public int position() {
    return position;
  }
}
