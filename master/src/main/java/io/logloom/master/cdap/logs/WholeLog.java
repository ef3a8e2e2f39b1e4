package io.logloom.master.cdap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.search.scan.EventSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The streamed answer of {@code logs}. CDAP's formats have no place for notices of missing events,
 * so they are sent as a final WARN event, which every client shows.
 */
final class WholeLog implements EventSink {
  private static final Origin MASTER =
      new Origin(StreamId.systemService("master"), 0, "", "", "", "", "", "");

  private final EntryWriter entries;
  private final OutputStream out;
  private final List<String> notices = new ArrayList<>();
  private boolean empty = true;

  WholeLog(EntryWriter entries, OutputStream out) throws IOException {
    this.entries = entries;
    this.out = out;
    if (entries.isJson()) {
      out.write('[');
    }
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    if (entries.isJson() && !empty) {
      out.write(',');
    }
    out.write(entries.isJson() ? entries.element(batch, row) : entries.lines(batch, row));
    empty = false;
    return true;
  }

  @Override
  public void notice(String text) {
    notices.add(text);
  }

  void finish() throws IOException {
    if (!notices.isEmpty()) {
      event(warning(String.join("; ", notices)), 0);
    }
    if (entries.isJson()) {
      out.write(']');
    }
  }

  private static EventBatch warning(String text) {
    byte[] message = text.getBytes(UTF_8);
    EventBatch batch = new EventBatch();
    batch.time.add(System.currentTimeMillis());
    batch.received.add(batch.time.get(0));
    batch.number.add(0);
    batch.origin.add(batch.idOf(MASTER));
    batch.level.add(Level.WARN.ordinal());
    batch.logger.add(batch.names.idOf("logloom"));
    batch.thread.add(TextDictionary.NONE);
    batch.message.add(message, 0, message.length);
    batch.throwable.add(message, 0, 0);
    batch.fieldEnd.add(0);
    return batch;
  }
}
