package io.logloom.master.api.logs;

import io.logloom.client.api.Hint;
import io.logloom.core.event.EventBatch;
import io.logloom.search.output.EventWriter;
import io.logloom.search.output.KeepAlive;
import io.logloom.search.scan.EventSink;
import java.io.IOException;

/** Passes a read's events on, and adds its hints: at the end, or to a follower after a second. */
final class HintedLines implements EventSink {
  private final CheckedRead read;
  private final EventWriter lines;
  private final boolean follows;
  private final KeepAlive firstSecond = new KeepAlive();
  private long events;
  private boolean finished;

  HintedLines(CheckedRead read, EventWriter lines, boolean follows) {
    this.read = read;
    this.lines = lines;
    this.follows = follows;
  }

  long events() {
    return events;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    events++;
    return lines.event(batch, row);
  }

  @Override
  public void notice(String text) throws IOException {
    read.neverRefuse();
    lines.notice(text);
  }

  @Override
  public void idle() throws IOException {
    if (follows && firstSecond.isDue()) {
      finish();
    }
    if (follows || read.mayBegin()) {
      lines.idle();
    }
  }

  /** Throws for a mistyped target. */
  void finish() throws IOException {
    if (finished) {
      return;
    }
    finished = true;
    if (follows) {
      read.neverRefuse();
    } else {
      read.checkTarget();
    }
    if (read.parameters().wantsHints()) {
      for (Hint hint : read.hints(events > 0)) {
        lines.hint(hint);
      }
    }
  }
}
