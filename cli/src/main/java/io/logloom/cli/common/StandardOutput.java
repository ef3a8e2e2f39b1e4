package io.logloom.cli.common;

import static io.logloom.client.LogloomException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.print.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Standard output, unbuffered. Unlike {@link System#out} it does not swallow failures: a closed
 * pipe ends the command quietly, and a full disk fails it.
 */
public final class StandardOutput extends OutputStream {
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);

  /** The reader has seen enough, as {@code head} does. */
  public static final class ClosedPipe extends RuntimeException {}

  /** Writes a line of text or JSON in UTF-8, with nothing in it that steers a terminal. */
  public static void println(String line) {
    byte[] bytes = (Terminal.printable(line) + "\n").getBytes(UTF_8);
    new StandardOutput().write(bytes, 0, bytes.length);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      OUT.write(bytes, offset, length);
    } catch (IOException e) {
      if ("Broken pipe".equals(e.getMessage())) {
        throw new ClosedPipe();
      }
      throw failed("Cannot write the output: " + e.getMessage(), e);
    }
  }
}
