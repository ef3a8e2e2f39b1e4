package io.logloom.fileinput;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** Detects compression and text from a file's first bytes. */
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
      case GZIP -> new GZIPInputStream(new AlwaysAvailable(in), BUFFER_BYTES);
      case ZSTD -> new ZstdInputStream(in);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case XZ -> new XZInputStream(in, XZ_MEMORY_KIB);
      case NONE -> in;
    };
  }

  public static boolean isCompressed(byte[] head) {
    return Compression.of(head) != Compression.NONE;
  }

  /** Returns the next bytes without consuming them. */
  public static byte[] peek(BufferedInputStream in, int count) throws IOException {
    in.mark(count);
    byte[] head = in.readNBytes(count);
    in.reset();
    return head;
  }

  /** Text has few control characters. Long runs of zeros, which a crash leaves, are ignored. */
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

  /** Text may have the controls from bell to carriage return, and escape. */
  private static boolean isUnusualControl(byte b) {
    return b < ' ' ? b >= 0 && (b < 0x07 || b > '\r') && b != 0x1b : b == 0x7f;
  }

  /** Java's gzip reader stops after a member if no bytes are available, as on a slow pipe. */
  private static final class AlwaysAvailable extends BufferedInputStream {
    AlwaysAvailable(InputStream in) {
      super(in);
    }

    @Override
    public synchronized int available() throws IOException {
      return peek(this, 1).length;
    }
  }
}
