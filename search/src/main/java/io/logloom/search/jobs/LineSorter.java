package io.logloom.search.jobs;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.EventMerger;
import io.logloom.search.scan.FirstEvents;
import io.logloom.search.scan.ReadMemory;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Sorts lines by section and place, in the memory that all reads share, and on disk beyond it. An
 * {@link EventMerger} does that: a line is an event whose time is its section, and whose number is
 * its place.
 */
final class LineSorter implements Closeable {
  private static final Origin NOBODY =
      new Origin(StreamId.systemService("export"), 0, "", "", "", "", "", "");
  private static final int BUFFER_BYTES = 64 << 10;

  private final EventMerger merger;
  private final EventBatch line = new EventBatch();
  private long currentSection = -1;

  LineSorter(ReadMemory memory) {
    merger = new EventMerger(Order.OLDEST_FIRST, memory);
  }

  void add(int section, long place, byte[] utf8) throws IOException {
    line.truncate(0);
    line.time.add(section);
    line.received.add(section);
    line.number.add(place);
    line.message.add(utf8, 0, utf8.length);
    line.origin.add(line.idOf(NOBODY));
    line.level.add(0);
    line.logger.add(line.names.idOf(""));
    line.thread.add(line.logger.get(0));
    line.throwable.addEmpty(1);
    line.fieldEnd.add(0);
    merger.addCopy(line, 0);
  }

  /** Writes all lines, and announces each section before its first. */
  void writeTo(OutputStream out, IOConsumer<Integer> sections) throws IOException {
    OutputStream buffered = new BufferedOutputStream(out, BUFFER_BYTES);
    FirstEvents.Taker writer =
        (batch, row) -> {
          if (batch.time.get(row) != currentSection) {
            currentSection = batch.time.get(row);
            buffered.flush();
            sections.accept((int) currentSection);
          }
          buffered.write(
              batch.message.array(), batch.message.start(row), batch.message.length(row));
        };
    merger.drainTo(new FirstEvents(Long.MAX_VALUE, writer, notice -> {}), TimeLimit.NONE);
    buffered.flush();
  }

  @Override
  public void close() throws IOException {
    merger.close();
  }
}
