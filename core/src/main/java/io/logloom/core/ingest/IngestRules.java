package io.logloom.core.ingest;

import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.Retention;

/** The rules for turning records into events, which admins can change at any time. */
public record IngestRules(Retention retention, ChainHistory decoration) {
  /** Keeps every event as it came: for counting records, never for showing or storing them. */
  public static final IngestRules NONE =
      new IngestRules(Retention.ofDays(Retention.MAX_DAYS), ChainHistory.NONE);
}
