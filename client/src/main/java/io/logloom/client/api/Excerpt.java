package io.logloom.client.api;

import java.time.Instant;

/** One event, quoted in an answer or a notification. Alerts store it in this form too. */
public record Excerpt(
    String id,
    String timestamp,
    String level,
    String stream,
    @Nullable String logger,
    @Nullable String thread,
    String message,
    @Nullable String throwable,
    @Nullable String host,
    @Nullable String container,
    @Nullable String file) {

  /** Epoch milliseconds. */
  public long time() {
    return Instant.parse(timestamp).toEpochMilli();
  }

  /** The message, and below it the stack trace. */
  public String text() {
    return throwable == null ? message : message + "\n" + throwable;
  }

  /** With about this many characters at most of each of its texts. */
  public Excerpt shortened(int length) {
    return new Excerpt(
        id,
        timestamp,
        level,
        stream,
        logger == null ? null : shorten(logger, length),
        thread == null ? null : shorten(thread, length),
        shorten(message, length),
        throwable == null ? null : shorten(throwable, length),
        host,
        container,
        file);
  }

  /** Cuts out the middle, since a stack trace has its deepest cause at the end. */
  public static String shorten(String text, int length) {
    if (text.codePointCount(0, text.length()) <= length) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, length / 2))
        + " […] "
        + text.substring(text.offsetByCodePoints(text.length(), -length / 2));
  }
}
