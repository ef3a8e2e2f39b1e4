package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.io.file.tfile.Utils.readVInt;
import static org.apache.hadoop.io.file.tfile.Utils.readVLong;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.file.tfile.Compression;

/**
 * The framing of a TFile: blocks of records, each a key and a value. Hadoop's own reader is for
 * trusted files. It allocates any length that it reads, loops for ever on a wrong one, and makes an
 * instance of any class that the file names.
 */
final class TFileBlocks {
  /** The offset of the list of indexes, a version, and the magic number. */
  private static final int FOOTER_BYTES = Long.BYTES + 4 + 16;

  private static final int MAX_BLOCKS = 1_000_000;
  private static final int MAX_KEY_BYTES = 1024;

  private TFileBlocks() {}

  static List<PackedRange> of(FSDataInputStream file, long length) throws IOException {
    file.seek(length - FOOTER_BYTES);
    long indexes = file.readLong();
    file.skipNBytes(4);
    if (!AggregatedFormats.isTFile(file.readNBytes(16))) {
      throw new IOException("it is an aggregated log whose end is missing");
    }
    file.seek(indexes);
    for (int left = Math.min(readVInt(file), 16); left > 0; left--) {
      String name = new String(readKey(file), UTF_8);
      PackedRange index = readRange(file, readCodec(file));
      if (name.equals("data:BCFile.index")) {
        try (DataInputStream in = new DataInputStream(index.open(file))) {
          return readBlocks(in);
        }
      }
    }
    throw new IOException("it is an aggregated log whose index is damaged");
  }

  private static List<PackedRange> readBlocks(DataInputStream index) throws IOException {
    Compression.Algorithm codec = readCodec(index);
    List<PackedRange> blocks = new ArrayList<>();
    for (int left = readLength(index, MAX_BLOCKS); left > 0; left--) {
      blocks.add(readRange(index, codec));
    }
    return blocks;
  }

  private static Compression.Algorithm readCodec(DataInputStream in) throws IOException {
    return Compression.getCompressionAlgorithmByName(new String(readKey(in), UTF_8));
  }

  private static PackedRange readRange(DataInputStream in, Compression.Algorithm codec)
      throws IOException {
    PackedRange range = new PackedRange(codec, readVLong(in), readVLong(in));
    readVLong(in); // The size without compression, which stops counting at 2 GiB.
    return range;
  }

  /** A name is written in the same way. */
  static byte[] readKey(DataInputStream in) throws IOException {
    return in.readNBytes(readLength(in, MAX_KEY_BYTES));
  }

  private static int readLength(DataInputStream in, int most) throws IOException {
    int length = readVInt(in);
    if (length < 0 || length > most) {
      throw new IOException("it is an aggregated log with a damaged length, " + length);
    }
    return length;
  }

  /** A record's value. Each of its chunks follows its length, which is negative but in the last. */
  static final class Value extends InputStream {
    private final DataInputStream block;
    private long left;
    private boolean isLast;

    Value(DataInputStream block) {
      this.block = block;
    }

    private boolean hasMore() throws IOException {
      while (left == 0 && !isLast) {
        long length = readVInt(block);
        isLast = length >= 0;
        left = Math.abs(length);
      }
      return left > 0;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      if (!hasMore()) {
        return -1;
      }
      int count = block.read(bytes, from, (int) Math.min(left, length));
      if (count < 0) {
        throw new IOException("it is an aggregated log with a record that is cut short");
      }
      left -= count;
      return count;
    }

    @Override
    public long skip(long count) throws IOException {
      long skipped = hasMore() ? block.skip(Math.min(left, count)) : 0;
      left -= skipped;
      return skipped;
    }
  }
}
