package io.logloom.fileinput.importing;

import io.logloom.fileinput.job.ContainerFile;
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
import java.util.List;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.file.tfile.TFile;
import org.apache.hadoop.io.file.tfile.TFile.Reader.Scanner;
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

  private final TFile.Reader reader;
  private final Scanner records;
  private final Instant modified;

  /** For the current record's large files. One can go on to a later file, but not back. */
  private final List<Cursor> idleCursors = new ArrayList<>();

  private boolean hasBegun;

  TFileLogs(FSDataInputStream in, FileStatus file, Configuration hadoop) throws IOException {
    reader = new TFile.Reader(in, file.getLen(), hadoop);
    records = reader.createScanner();
    modified = Instant.ofEpochMilli(file.getModificationTime());
  }

  @Override
  public @Nullable String owner() throws IOException {
    try (Scanner header = reader.createScannerByRecordNum(0, HEADER.size())) {
      for (; !header.atEnd(); header.advance()) {
        Scanner.Entry entry = header.entry();
        boolean isOwner = entry.getKeyStream().readUTF().equals(OWNER);
        DataInputStream value = entry.getValueStream();
        if (isOwner) {
          return value.readUTF();
        }
        drain(value);
      }
      return null;
    }
  }

  @Override
  public AggregatedLog.@Nullable Listing next() throws IOException {
    closeCursors();
    while (hasBegun ? records.advance() && !records.atEnd() : !records.atEnd()) {
      hasBegun = true;
      Scanner.Entry entry = records.entry();
      String key = entry.getKeyStream().readUTF();
      InputStream value = entry.getValueStream();
      if (!HEADER.contains(key)) {
        List<ContainerFile> files = new ArrayList<>();
        IOException damage = null;
        try {
          list(records.getRecordNum(), value, files);
        } catch (EOFException | UTFDataFormatException | NumberFormatException e) {
          // YARN writes such a record if a log is truncated while it is being uploaded.
          damage = new IOException("the logs of " + key + " are cut short or damaged", e);
          drain(value);
        }
        return new AggregatedLog.Listing(key, 0, files, List.of(), damage);
      }
      drain(value);
    }
    return null;
  }

  /** Hadoop's own way to the next record never ends if a damaged length leads past the block. */
  private static void drain(InputStream value) throws IOException {
    value.transferTo(OutputStream.nullOutputStream());
  }

  private void list(long record, InputStream value, List<ContainerFile> files) throws IOException {
    BoundedInputStream counted = BoundedInputStream.builder().setInputStream(value).get();
    PushbackInputStream rest = new PushbackInputStream(counted);
    DataInputStream in = new DataInputStream(rest);
    long room = KEPT_BYTES;
    for (int next; (next = rest.read()) >= 0; ) {
      rest.unread(next);
      String name = in.readUTF();
      long size = Long.parseLong(in.readUTF());
      long offset = counted.getCount();
      if (size < 0 || files.size() == MAX_FILES) {
        throw new EOFException();
      } else if (size <= room) {
        byte[] content = in.readNBytes((int) size);
        room -= size;
        files.add(new ContainerFile(name, size, modified, () -> new ByteArrayInputStream(content)));
      } else {
        files.add(new ContainerFile(name, size, modified, () -> open(record, offset, size)));
      }
      in.skipNBytes(offset + size - counted.getCount());
    }
  }

  private InputStream open(long record, long offset, long size) throws IOException {
    Cursor cursor =
        idleCursors.stream()
            .filter(idle -> idle.value.getCount() <= offset)
            .max(Comparator.comparingLong(idle -> idle.value.getCount()))
            .orElse(null);
    if (cursor == null) {
      closeCursors();
      cursor = new Cursor(record);
    }
    idleCursors.remove(cursor);
    return cursor.lend(offset, size);
  }

  private void closeCursors() {
    idleCursors.forEach(idle -> IOUtils.closeQuietly(idle.scanner));
    idleCursors.clear();
  }

  @Override
  public void close() throws IOException {
    closeCursors();
    records.close();
  }

  private final class Cursor {
    final Scanner scanner;
    final BoundedInputStream value;

    Cursor(long record) throws IOException {
      scanner = reader.createScannerByRecordNum(record, record + 1);
      value = BoundedInputStream.builder().setInputStream(scanner.entry().getValueStream()).get();
    }

    InputStream lend(long offset, long size) throws IOException {
      value.skipNBytes(offset - value.getCount());
      return new Slice(value, size, () -> idleCursors.add(this));
    }
  }
}
