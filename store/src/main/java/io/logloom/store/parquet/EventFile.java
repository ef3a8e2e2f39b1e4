package io.logloom.store.parquet;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.index.FileWords;
import io.logloom.store.index.StoredCounts;
import io.logloom.store.index.Templates;
import io.logloom.store.index.WordIndex;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Reads an event file, a row group at a time. It holds nothing open. Whatever is wrong with the
 * file itself is a {@link DamagedFileException}.
 */
public record EventFile(FileLocation location, Footer footer) {
  /** Into how many pages a row group's rows fall. */
  public int pages(int group) {
    return footer.firstPage(group + 1) - footer.firstPage(group);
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
    return new RowGroupReader(this, group, parts, pages);
  }

  /** Of a file that {@link Footer#isIndexed}, as the next two are. */
  public FileWords readWords() throws IOException {
    Sections at = footer.sections();
    return new FileWords(
        location.path(),
        readSection(at.words(), at.templates()),
        (offset, length) -> location.read(at.hashes() + offset, length));
  }

  public Templates readTemplates() throws IOException {
    return new Templates(encodedTemplates());
  }

  public StoredCounts readCounts(Part key) throws IOException {
    return new StoredCounts(key, encodedCounts(key));
  }

  /** Of a file of version 1. Its pages count from the row group's first. */
  public WordIndex readFilters(int group) throws IOException {
    byte[] bytes = location.read(trailerOffset(group), trailerBytes(group));
    try {
      return new WordFilters(bytes, pages(group));
    } catch (IOException e) {
      throw new DamagedFileException(location.path(), e);
    }
  }

  /** Reads all that the file has beside its columns, and throws if any of it is damaged. */
  public void checkIndexes() throws IOException {
    if (footer.isIndexed()) {
      readWords().check();
      encodedTemplates();
      for (Part key : StoredCounts.KEYS) {
        encodedCounts(key);
      }
    }
    for (int group = 0; group < footer.groups().size(); group++) {
      if (footer.isIndexed()) {
        readSection(trailerOffset(group), trailerOffset(group) + trailerBytes(group));
      } else {
        readFilters(group);
      }
    }
  }

  List<byte[]> encodedTemplates() throws IOException {
    return IndexWriter.split(
        readSection(footer.sections().templates(), footer.sections().origins()));
  }

  List<byte[]> encodedCounts(Part key) throws IOException {
    Sections at = footer.sections();
    return IndexWriter.split(
        key == Part.ORIGIN
            ? readSection(at.origins(), at.threads())
            : readSection(at.threads(), at.end()));
  }

  /** A row group as it is stored, with its trailer. */
  byte[] readEncoded(int group) throws IOException {
    long start = footer.rowGroup(group).getFile_offset();
    return location.read(start, (int) (trailerOffset(group) - start) + trailerBytes(group));
  }

  long trailerOffset(int group) {
    return footer.rowGroup(group).getFile_offset()
        + footer.rowGroup(group).getTotal_compressed_size();
  }

  int trailerBytes(int group) {
    return footer.groups().get(group).trailerBytes();
  }

  private byte[] readSection(long start, long end) throws IOException {
    return Documents.unpack(location.path(), location.read(start, Math.toIntExact(end - start)));
  }
}
