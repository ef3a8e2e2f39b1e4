package io.logloom.alerts.notify;

import io.logloom.search.output.Excerpt;

/** A failed attempt. It has no cause, since a library's message may hold the URL. */
final class SendFailure extends Exception {
  private static final int MAX_LENGTH = 300;

  private final boolean mayPass;

  SendFailure(String message, boolean mayPass) {
    super(Excerpt.shorten(message.strip().replaceAll("\\s+", " "), MAX_LENGTH));
    this.mayPass = mayPass;
  }

  /** Whether a later attempt could succeed. */
  boolean mayPass() {
    return mayPass;
  }
}
