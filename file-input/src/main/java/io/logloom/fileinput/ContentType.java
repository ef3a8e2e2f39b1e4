package io.logloom.fileinput;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** What a file's first bytes say about it. */
public final class ContentType {
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int MAGIC_BYTES = 10;
  private static final int SNIFFED_BYTES = 4096;
  private static final int XZ_MEMORY_KIB = 66 * 1024;
  private static final int HOLE_BYTES = 512;

  private enum Compression {
    GZIP("1f8b"),
    ZSTD("28b52ffd"),
    BZIP2("425a683.(314159265359|177245385090)"),
    XZ("fd377a585a00"),
    NONE("");

    private final Pattern magic;

    Compression(String hexadecimal) {
      magic = Pattern.compile(hexadecimal);
    }

    static Compression of(byte[] head) {
      String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, MAGIC_BYTES));
      return Arrays.stream(values())
          .filter(compression -> compression.magic.matcher(start).lookingAt())
          .findFirst()
          .orElseThrow();
    }
  }

  private ContentType() {}

  /** The content of a file that may be compressed. */
  public static InputStream decompressed(InputStream file) throws IOException {
    BufferedInputStream in = new BufferedInputStream(file);
    return switch (Compression.of(peek(in, MAGIC_BYTES))) {
      case GZIP -> new GZIPInputStream(new Unending(in), BUFFER_BYTES);
      case ZSTD -> new ZstdInputStream(in);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case XZ -> new XZInputStream(in, XZ_MEMORY_KIB);
      case NONE -> in;
    };
  }

  /** A file's bytes from an offset. It leaves the channel open, and its position alone. */
  public static InputStream from(FileChannel file, long offset) {
    return new InputStream() {
      private long position = offset;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int from, int length) throws IOException {
        int count = file.read(ByteBuffer.wrap(bytes, from, length), position);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  public static boolean isCompressed(byte[] head) {
    return Compression.of(head) != Compression.NONE;
  }

  /** Returns the next bytes, and leaves them to be read. */
  public static byte[] peek(BufferedInputStream in, int count) throws IOException {
    in.mark(count);
    byte[] head = in.readNBytes(count);
    in.reset();
    return head;
  }

  /** Text has few control characters. A long row of zeros is what a crash leaves in it. */
  public static boolean isText(byte[] head) {
    int end = Math.min(head.length, SNIFFED_BYTES);
    int counted = end;
    int controls = 0;
    for (int at = 0; at < end; ) {
      int start = at++;
      while (head[start] == 0 && at < end && head[at] == 0) {
        at++;
      }
      if (at - start >= HOLE_BYTES) {
        counted -= at - start;
      } else if (isUnusualControl(head[start])) {
        controls++;
      }
    }
    return controls <= 1 + counted / 25;
  }

  /** Text does have those from bell to carriage return, and escape. */
  private static boolean isUnusualControl(byte b) {
    return b < ' ' ? b >= 0 && (b < 0x07 || b > '\r') && b != 0x1b : b == 0x7f;
  }

  public static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  /** Why a file could not be read, to follow a colon. */
  public static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException denied) {
      return "no permission to read " + denied.getFile();
    } else if (failure instanceof NoSuchFileException missing) {
      return "there is no such file as " + missing.getFile();
    } else if (failure instanceof EOFException) {
      return "it is cut short";
    }
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** Java's gzip reader takes a pipe that has nothing just now for the end of the last member. */
  private static final class Unending extends BufferedInputStream {
    Unending(InputStream in) {
      super(in);
    }

    @Override
    public synchronized int available() throws IOException {
      return peek(this, 1).length;
    }
  }
}
