package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.ReadListener;
import java.io.IOException;

/** Passes on the first events of a read, at least one, and then ends it. */
public final class FirstEvents implements EventSink {
  /** Takes one event. The batch is valid only during the call. */
  public interface Taker {
    void take(EventBatch batch, int row) throws IOException;
  }

  private final Taker taker;
  private final ReadListener listener;
  private long left;

  public FirstEvents(long count, Taker taker, ReadListener listener) {
    this.left = count;
    this.taker = taker;
    this.listener = listener;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    taker.take(batch, row);
    return --left > 0;
  }

  @Override
  public void notice(String text) throws IOException {
    listener.notice(text);
  }

  @Override
  public void idle() throws IOException {
    listener.idle();
  }
}
