package io.logloom.search.scan;

import io.logloom.core.ScratchDirectory;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Ordered events that do not fit in memory, kept in a private temporary directory. */
final class SpillFile implements Closeable {
  /** Small, since the first chunk of every spilled run has to be in memory at once. */
  private static final int CHUNK_BYTES = 1 << 20;

  private final ScratchDirectory directory = ScratchDirectory.create("read");
  private final Storage storage = LocalStorage.ownerOnly(directory.path());
  private int files;

  /**
   * Consecutive events of a run, from {@code first} on: the row groups {@code from} up to {@code
   * to}.
   */
  record Chunk(EventId first, EventFile file, int from, int to) {
    EventBatch read() throws IOException {
      EventBatch batch = file.readRows(from);
      for (int group = from + 1; group < to; group++) {
        EventBatch more = file.readRows(group);
        IntStream.range(0, more.size()).forEach(row -> batch.add(more, row));
      }
      return batch;
    }
  }

  SpillFile() throws IOException {}

  /** Writes away all of {@code rows}. */
  List<Chunk> write(OrderedRows rows) throws IOException {
    List<EventId> firsts = new ArrayList<>();
    IntColumn groupEnds = new IntColumn();
    EventBatch chunk = new EventBatch();
    try (EventFileWriter writer =
        EventFileWriter.withoutIndexes(storage, Integer.toString(files++), 2 * CHUNK_BYTES)) {
      while (!rows.isEmpty()) {
        firsts.add(rows.batch().eventId(rows.row()));
        for (chunk.clear(); !rows.isEmpty() && chunk.usedBytes() < CHUNK_BYTES; rows.advance()) {
          chunk.add(rows.batch(), rows.row());
        }
        writer.write(chunk);
        groupEnds.add(writer.rowGroups());
      }
      EventFile file = writer.finish().orElseThrow();
      return IntStream.range(0, firsts.size())
          .mapToObj(i -> new Chunk(firsts.get(i), file, groupEnds.startOf(i), groupEnds.get(i)))
          .toList();
    }
  }

  @Override
  public void close() throws IOException {
    directory.close();
  }
}
