package io.logloom.fileinput.importing;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.logloom.fileinput.FileIo;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A temporary file, for input that can be read only once but is needed several times. */
public final class TemporaryFile implements Closeable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final FileChannel file;
  private final OutputStream output;

  public TemporaryFile() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("logloom-import-", null), READ, WRITE, DELETE_ON_CLOSE);
    output = new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES);
  }

  public OutputStream output() {
    return output;
  }

  public InputStream open() throws IOException {
    return from(0);
  }

  InputStream from(long offset) throws IOException {
    output.flush();
    return FileIo.from(file, offset);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
