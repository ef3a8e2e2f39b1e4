package io.logloom.alerts.notify;

import io.logloom.client.api.Excerpt;

/** A failed delivery. It keeps no cause, since a library's message may hold the secret URL. */
final class SendFailure extends Exception {
  private static final int MAX_LENGTH = 300;

  private final boolean isRetryable;

  SendFailure(String message, boolean isRetryable) {
    super(Excerpt.shorten(message.strip().replaceAll("\\s+", " "), MAX_LENGTH));
    this.isRetryable = isRetryable;
  }

  boolean isRetryable() {
    return isRetryable;
  }
}
