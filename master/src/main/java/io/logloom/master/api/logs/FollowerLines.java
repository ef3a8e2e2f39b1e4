package io.logloom.master.api.logs;

import io.logloom.core.event.EventBatch;
import io.logloom.search.Follower;
import io.logloom.search.output.KeepAlive;
import io.logloom.search.tail.Round;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Passes a follower's events on, with its position before each round that has any. */
final class FollowerLines implements Follower {
  private final HintedLines lines;
  private final IOConsumer<Round> positions;
  private final @Nullable JobProgress end;
  private final KeepAlive keepAlive = new KeepAlive();
  private @Nullable Round unannounced;
  private boolean hasAnnounced;

  /** Without an {@code end}, it goes on for ever. */
  FollowerLines(HintedLines lines, IOConsumer<Round> positions, @Nullable JobProgress end) {
    this.lines = lines;
    this.positions = positions;
    this.end = end;
  }

  @Override
  public void begin(Round round) {
    unannounced = round;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    announce();
    if (end != null) {
      end.passed(batch, row);
    }
    return lines.event(batch, row);
  }

  @Override
  public void notice(String text) throws IOException {
    lines.notice(text);
  }

  /** A follower with an end learns then whether anything is still missing. */
  @Override
  public void delay(String text) throws IOException {
    if (end == null) {
      notice(text);
    } else {
      end.delay(text);
    }
  }

  /** A quiet follower's position moves on too, or Kafka would in the end no longer have it. */
  @Override
  public void idle() throws IOException {
    if (!hasAnnounced || keepAlive.isDue()) {
      announce();
    }
    lines.idle();
  }

  @Override
  public boolean isComplete() throws IOException {
    return end != null && end.isComplete(lines.events() > 0);
  }

  private void announce() throws IOException {
    if (unannounced != null) {
      positions.accept(unannounced);
      unannounced = null;
      hasAnnounced = true;
    }
  }
}
