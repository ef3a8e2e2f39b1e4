package io.logloom.search.output;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.ReadListener;
import java.io.IOException;

/** Takes a read's events in order. It ends the read by returning false, or by throwing. */
public interface EventSink extends ReadListener {
  /** The batch is valid only during the call. */
  boolean event(EventBatch batch, int row) throws IOException;
}
