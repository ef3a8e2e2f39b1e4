package io.logloom.fileinput.importing;

import io.logloom.fileinput.ContentType;
import io.logloom.fileinput.job.ContainerFile;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UTFDataFormatException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * An aggregated log in YARN's first format. Each container has one record, in which each file
 * follows its name and length. So a record is read through once to list its files. Small files are
 * kept in memory then, and large ones are read again.
 */
final class TFileLogs implements AggregatedLog.Format {
  private static final String OWNER = "APPLICATION_OWNER";
  private static final Set<String> HEADER = Set.of("VERSION", "APPLICATION_ACL", OWNER);
  private static final int KEPT_BYTES = 4 << 20;
  private static final int MAX_FILES = 100_000;
  private static final int MAX_NAME_LENGTH = 255;
  private static final int MAX_IDLE_CURSORS = 4;

  private final FSDataInputStream in;
  private final UnaryOperator<InputStream> limited;
  private final Iterator<PackedRange> blocks;
  private final Instant modified;

  /** For the current record's large files. One can go on to a later file, but not back. */
  private final List<Cursor> idleCursors = new ArrayList<>();

  private @Nullable Block block;
  private @Nullable String owner;

  /**
   * @param limited ends a reading that costs too much
   */
  TFileLogs(FSDataInputStream in, FileStatus file, UnaryOperator<InputStream> limited)
      throws IOException {
    this.in = in;
    this.limited = limited;
    blocks = TFileBlocks.of(in, file.getLen()).iterator();
    modified = Instant.ofEpochMilli(file.getModificationTime());
  }

  @Override
  public @Nullable String owner() throws IOException {
    Block next = nextRecord();
    while (next != null && owner == null && readIfHeader(next.readKey(), next)) {
      next = nextRecord();
    }
    return owner;
  }

  @Override
  public AggregatedLog.@Nullable Listing next() throws IOException {
    closeCursors();
    for (Block next; (next = nextRecord()) != null; ) {
      String key = next.readKey();
      if (!readIfHeader(key, next)) {
        List<ContainerFile> files = new ArrayList<>();
        IOException damage = null;
        long start = next.counted.getCount();
        InputStream value = new TFileBlocks.Value(next.data);
        try {
          list(next.range, start, value, files);
        } catch (EOFException | UTFDataFormatException | NumberFormatException e) {
          // YARN writes such a record if a log is truncated while it is being uploaded.
          damage = new IOException("the logs of " + key + " are cut short or damaged", e);
          value.transferTo(OutputStream.nullOutputStream());
        }
        return new AggregatedLog.Listing(key, 0, files, List.of(), damage);
      }
    }
    return null;
  }

  /** The block that is at the beginning of the next record, if there is one. */
  private @Nullable Block nextRecord() throws IOException {
    while ((block == null || block.isAtEnd()) && blocks.hasNext()) {
      IOUtils.close(block == null ? null : block.data);
      block = new Block(blocks.next());
    }
    return block == null || block.isAtEnd() ? null : block;
  }

  private boolean readIfHeader(String key, Block record) throws IOException {
    if (HEADER.contains(key)) {
      DataInputStream value = new DataInputStream(new TFileBlocks.Value(record.data));
      owner = key.equals(OWNER) ? value.readUTF() : owner;
      value.transferTo(OutputStream.nullOutputStream());
    }
    return HEADER.contains(key);
  }

  private void list(PackedRange range, long start, InputStream value, List<ContainerFile> files)
      throws IOException {
    BoundedInputStream counted = BoundedInputStream.builder().setInputStream(value).get();
    PushbackInputStream rest = new PushbackInputStream(counted);
    DataInputStream data = new DataInputStream(rest);
    long room = KEPT_BYTES;
    for (int next; (next = rest.read()) >= 0; ) {
      rest.unread(next);
      String name = data.readUTF();
      long size = Long.parseLong(data.readUTF());
      long offset = counted.getCount();
      if (size < 0 || files.size() == MAX_FILES || name.length() > MAX_NAME_LENGTH) {
        throw new EOFException();
      } else if (size <= room) {
        byte[] content = data.readNBytes((int) size);
        room -= size;
        files.add(new ContainerFile(name, size, modified, () -> new ByteArrayInputStream(content)));
      } else {
        files.add(new ContainerFile(name, size, modified, () -> open(range, start, offset, size)));
      }
      data.skipNBytes(offset + size - counted.getCount());
    }
  }

  /** Opens what lies at an offset of the value that begins at {@code start} of a block. */
  private InputStream open(PackedRange range, long start, long offset, long size)
      throws IOException {
    Cursor cursor =
        idleCursors.stream()
            .filter(idle -> idle.value.getCount() <= offset)
            .max(Comparator.comparingLong(idle -> idle.value.getCount()))
            .orElse(null);
    if (cursor == null) {
      // A file is read a few times in a row. With one cursor, each time would begin at the first.
      if (idleCursors.size() >= MAX_IDLE_CURSORS) {
        closeCursors();
      }
      cursor = new Cursor(range, start);
    }
    idleCursors.remove(cursor);
    return cursor.lend(offset, size);
  }

  private void closeCursors() {
    idleCursors.forEach(idle -> IOUtils.closeQuietly(idle.data));
    idleCursors.clear();
  }

  @Override
  public void close() throws IOException {
    closeCursors();
    IOUtils.close(block == null ? null : block.data);
  }

  private final class Block {
    final PackedRange range;
    final BufferedInputStream buffered;
    final BoundedInputStream counted;
    final DataInputStream data;

    Block(PackedRange range) throws IOException {
      this.range = range;
      buffered = new BufferedInputStream(limited.apply(range.open(in)));
      counted = BoundedInputStream.builder().setInputStream(buffered).get();
      data = new DataInputStream(counted);
    }

    boolean isAtEnd() throws IOException {
      return ContentType.peek(buffered, 1).length == 0;
    }

    String readKey() throws IOException {
      return new DataInputStream(new ByteArrayInputStream(TFileBlocks.readKey(data))).readUTF();
    }
  }

  private final class Cursor {
    final DataInputStream data;
    final BoundedInputStream value;

    Cursor(PackedRange range, long start) throws IOException {
      data = new Block(range).data;
      data.skipNBytes(start);
      value = BoundedInputStream.builder().setInputStream(new TFileBlocks.Value(data)).get();
    }

    InputStream lend(long offset, long size) throws IOException {
      value.skipNBytes(offset - value.getCount());
      return new Slice(value, size, () -> idleCursors.add(this));
    }
  }
}
