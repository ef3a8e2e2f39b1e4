package io.logloom.store.parquet;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.util.BitSet;
import java.util.Set;

/**
 * Reads an event file, a row group at a time. It holds nothing open. Whatever is wrong with the
 * file itself is a {@link DamagedFileException}.
 */
public record EventFile(FileLocation location, Footer footer) {
  /** Into how many pages, each with a word filter, a row group's rows fall. */
  public int pages(int group) {
    return (int) (footer.rowGroup(group).getNum_rows() - 1) / RowGroupReader.PAGE_ROWS + 1;
  }

  public EventBatch readRows(int group) throws IOException {
    BitSet all = new BitSet();
    all.set(0, pages(group));
    EventBatch batch = new EventBatch();
    try (RowGroupReader reader = open(group, Part.ALL, all)) {
      for (int page = 0; page < pages(group); page++) {
        for (Part part : Part.ALL) {
          reader.read(page, part, batch);
        }
      }
    }
    return batch;
  }

  /** For no other parts and pages than these. Nothing is read until it is asked for. */
  public RowGroupReader open(int group, Set<Part> parts, BitSet pages) {
    return new RowGroupReader(
        location, footer.rowGroup(group), footer.groups().get(group), parts, pages);
  }

  public WordFilters readFilters(int group) throws IOException {
    byte[] bytes =
        location.read(
            footer.rowGroup(group).getFile_offset() + chunkBytes(group), filterBytes(group));
    try {
      return WordFilters.read(bytes);
    } catch (IOException e) {
      throw new DamagedFileException(location.path(), e);
    }
  }

  /** A row group as it is stored, filters included. */
  byte[] readEncoded(int group) throws IOException {
    return location.read(
        footer.rowGroup(group).getFile_offset(), chunkBytes(group) + filterBytes(group));
  }

  private int chunkBytes(int group) {
    return (int) footer.rowGroup(group).getTotal_compressed_size();
  }

  private int filterBytes(int group) {
    return footer.groups().get(group).filterBytes();
  }
}
