package io.logloom.search.output;

import io.logloom.client.api.Hint;
import io.logloom.client.print.EventLayout;
import io.logloom.client.print.EventPrinter;
import io.logloom.core.event.EventBatch;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes a read as text or CSV for a command, which prints notices and hints apart from the events.
 * They are JSON lines that begin with {@link EventPrinter#REMARK}, which no layout leaves in a
 * text.
 */
public final class FramedLines implements EventWriter {
  private final OutputStream out;
  private final TextLines events;
  private final JsonLines remarks;
  private final KeepAlive keepAlive = new KeepAlive();

  /** Wants no more than {@code limit} events, or all of them if that is 0. */
  public FramedLines(OutputStream out, EventLayout layout, long limit) throws IOException {
    this.out = out;
    this.events = new TextLines(out, layout, limit);
    this.remarks = new JsonLines(out, 0, null);
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    return events.event(batch, row);
  }

  @Override
  public void notice(String text) throws IOException {
    beginRemark();
    remarks.notice(text);
    remarks.flush();
  }

  @Override
  public void hint(Hint hint) throws IOException {
    beginRemark();
    remarks.hint(hint);
    remarks.flush();
  }

  @Override
  public void idle() throws IOException {
    if (keepAlive.isDue()) {
      beginRemark();
      out.write('\n');
    }
    flush();
  }

  @Override
  public void flush() throws IOException {
    events.flush();
  }

  private void beginRemark() throws IOException {
    events.flush();
    out.write(EventPrinter.REMARK);
  }
}
