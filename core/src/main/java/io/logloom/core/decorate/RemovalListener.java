package io.logloom.core.decorate;

import io.logloom.core.event.EventBatch;

/** Receives what a chain redacts or drops. */
public interface RemovalListener {
  RemovalListener IGNORED = new RemovalListener() {};

  /** An event as it was before it was redacted. The batch is valid only during the call. */
  default void original(EventBatch batch, int row) {}

  default void dropped(String step) {}
}
