package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.ReadListener;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Takes a read's events in order. It ends the read by returning false, or by throwing. */
public interface EventSink extends ReadListener {
  /** The batch is valid only during the call. */
  boolean event(EventBatch batch, int row) throws IOException;

  /** A sink that takes every event. */
  static EventSink of(ObjIntConsumer<EventBatch> events, Consumer<String> notices) {
    return new EventSink() {
      @Override
      public boolean event(EventBatch batch, int row) {
        events.accept(batch, row);
        return true;
      }

      @Override
      public void notice(String text) {
        notices.accept(text);
      }
    };
  }
}
