package io.logloom.search;

import io.logloom.search.scan.EventSink;
import io.logloom.search.tail.Round;
import java.io.IOException;

/** Takes events as they arrive. */
public interface Follower extends EventSink {
  /** The events until the next call are this round's. There may be none. */
  default void begin(Round round) {}

  /** Whether all that it waits for has reached Kafka. It then gets one more round. */
  default boolean isComplete() throws IOException {
    return false;
  }
}
