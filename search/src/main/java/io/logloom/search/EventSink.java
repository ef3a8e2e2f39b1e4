package io.logloom.search;

import io.logloom.core.event.EventBatch;
import java.io.IOException;

/** Takes a read's results. It ends the read by returning false, or by throwing. */
public interface EventSink {
  /** The batch is valid only during the call. */
  boolean event(EventBatch batch, int row) throws IOException;

  /** Says what the answer is missing. */
  void notice(String text) throws IOException;

  /** Nothing more is coming right now: the time to flush, and to see if anyone still listens. */
  default void idle() throws IOException {}
}
