package io.logloom.core.ingest;

/** The events that were rejected from a request, so that the rest could be accepted. */
public final class Rejections {
  private int events;
  private String firstReason = "";

  void add(int count, IllegalArgumentException reason) {
    if (events == 0 && count > 0) {
      firstReason = String.valueOf(reason.getMessage());
    }
    events += count;
  }

  public int events() {
    return events;
  }

  public String firstReason() {
    return firstReason;
  }
}
