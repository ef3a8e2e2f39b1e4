package io.logloom.search.scan;

import io.logloom.core.event.EventBatch;
import io.logloom.search.plan.ReadListener;
import java.io.IOException;

/** Passes on the first events of a read, at least one, and then ends it. */
public final class FirstEvents implements EventSink {
  public interface Taker {
    void take(EventBatch batch, int row) throws IOException;
  }

  private final Taker taker;
  private final ReadListener progress;
  private long left;

  public FirstEvents(long count, Taker taker, ReadListener progress) {
    this.left = count;
    this.taker = taker;
    this.progress = progress;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    taker.take(batch, row);
    return --left > 0;
  }

  @Override
  public void notice(String text) throws IOException {
    progress.notice(text);
  }

  @Override
  public void idle() throws IOException {
    progress.idle();
  }
}
