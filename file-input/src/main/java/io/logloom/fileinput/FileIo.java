package io.logloom.fileinput;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Small file operations that the JDK lacks. */
public final class FileIo {
  private FileIo() {}

  /** Reads from an offset. The stream neither moves nor closes the channel. */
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

  public static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  /** A short reason for the failure, to put after a colon in a message. */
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
}
