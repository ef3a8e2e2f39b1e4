package io.logloom.publish;

import io.logloom.record.StreamId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** One batch on disk, in the format that {@code docs/formats.md} specifies. */
final class SpoolFile {
  private static final int MAGIC = 0x4C4C5350; // "LLSP"
  private static final int MAX_BYTES = 2 << 20;
  private static final int BLOCK_BYTES = 4096;

  /** Source, sequence, event count (to report a damaged file), and format version. */
  private static final Pattern NAME =
      Pattern.compile("([0-9a-f]{16})-(\\d{12})-(\\d{1,9})\\.v[12]");

  final Path path;
  final long source;
  final long sequence;
  final int events;

  /** What the file takes on disk. */
  final long bytes;

  private SpoolFile(Path path, long source, long sequence, int events, long length) {
    this.path = path;
    this.source = source;
    this.sequence = sequence;
    this.events = events;
    this.bytes = (length + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
  }

  /** Describes the file for a batch, without writing it. */
  static SpoolFile of(Path directory, Batch batch, byte[] content) {
    String name =
        String.format(
            Locale.ROOT,
            "%016x-%012d-%d.v%d",
            batch.source,
            batch.sequence,
            batch.events,
            versionOf(batch));
    return new SpoolFile(
        directory.resolve(name), batch.source, batch.sequence, batch.events, content.length);
  }

  /** The file at this path, unless its name is not that of a batch. */
  static @Nullable SpoolFile at(Path path) {
    Matcher name = NAME.matcher(path.getFileName().toString());
    if (!name.matches()) {
      return null;
    }
    return new SpoolFile(
        path,
        Long.parseUnsignedLong(name.group(1), 16),
        Long.parseLong(name.group(2)),
        Integer.parseInt(name.group(3)),
        path.toFile().length());
  }

  static byte[] contentOf(Batch batch) throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(header);
    out.writeInt(MAGIC);
    out.writeInt(versionOf(batch));
    out.writeUTF(batch.stream.toString());
    if (!batch.container.isEmpty()) {
      out.writeUTF(batch.container);
    }
    ByteBuffer content = ByteBuffer.allocate(header.size() + batch.record.length + Integer.BYTES);
    content.put(header.toByteArray()).put(batch.record);
    return content.putInt(checksum(content.array())).array();
  }

  Batch read() throws IOException {
    if (Files.size(path) > MAX_BYTES) {
      throw new IOException("it is larger than any record");
    }
    byte[] content = Files.readAllBytes(path);
    int checksumAt = content.length - Integer.BYTES;
    if (checksumAt < 0 || ByteBuffer.wrap(content).getInt(checksumAt) != checksum(content)) {
      throw new IOException("its checksum is wrong");
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(content, 0, checksumAt));
    int version = in.readInt() == MAGIC ? in.readInt() : 0;
    if (version != 1 && version != 2) {
      throw new IOException("it is not a spool file of version 1 or 2");
    }
    StreamId stream = StreamId.parse(in.readUTF());
    String container = version == 1 ? "" : in.readUTF();
    byte[] record = new byte[in.available()];
    in.readFully(record);
    return new Batch(source, stream, container, sequence, events, record);
  }

  /** Readers of version 1 would send a container's batch to its stream's partition. */
  private static int versionOf(Batch batch) {
    return batch.container.isEmpty() ? 1 : 2;
  }

  private static int checksum(byte[] content) {
    CRC32 crc = new CRC32();
    crc.update(content, 0, content.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
