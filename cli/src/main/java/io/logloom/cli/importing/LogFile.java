package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.zip.GZIPInputStream;

/** An input that can be read more than once, as UTF-8. It stays the same file if it is rotated. */
final class LogFile implements Closeable {
  private static final int CHUNK_BYTES = 64 * 1024;

  /** A crash can leave zeros in a log, so only zeros at its very start prove it binary. */
  private static final int SNIFFED_CHARACTERS = 64;

  private final FileChannel channel;
  private final Charset encoding;
  private final Instant modified;

  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private LogFile(FileChannel channel, Charset encoding, Instant modified) {
    this.channel = channel;
    this.encoding = encoding;
    this.modified = modified;
  }

  static LogFile open(Path path, Charset encoding) throws IOException {
    if (!Files.isRegularFile(path)) {
      try (InputStream pipe = Files.newInputStream(path)) {
        return copyOf(pipe, encoding);
      }
    }
    Instant modified = Files.getLastModifiedTime(path).toInstant();
    return new LogFile(FileChannel.open(path), encoding, modified);
  }

  /** Reads a stream to its end. */
  static LogFile copyOf(InputStream in, Charset encoding) throws IOException {
    return of(in::transferTo, encoding);
  }

  /** Keeps some content in a private temporary file. */
  static LogFile of(Content content, Charset encoding) throws IOException {
    Path path = Files.createTempFile("logloom-import-", null);
    FileChannel copy = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    try {
      content.writeTo(Channels.newOutputStream(copy));
      return new LogFile(copy, encoding, Instant.now());
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  Instant modified() {
    return modified;
  }

  /** The first bytes of the text. Throws if they are not text. */
  byte[] head() throws IOException {
    try (InputStream in = fromStart()) {
      String head = new String(in.readNBytes(CHUNK_BYTES), encoding);
      if (head.lastIndexOf('\0', SNIFFED_CHARACTERS) >= 0) {
        throw new IOException(
            "it is neither " + encoding + " text nor gzip; if it is text, give its --encoding");
      }
      return head.getBytes(UTF_8);
    }
  }

  void copyTo(OutputStream out) throws IOException {
    try (InputStream in = fromStart()) {
      if (encoding.equals(UTF_8)) {
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int count; (count = in.read(chunk)) >= 0; ) {
          out.write(chunk, 0, count);
        }
      } else {
        Writer utf8 = new OutputStreamWriter(out, UTF_8);
        new InputStreamReader(in, encoding).transferTo(utf8);
        utf8.flush();
      }
    }
  }

  private InputStream fromStart() throws IOException {
    ByteBuffer magic = ByteBuffer.allocate(Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    channel.read(magic, 0);
    InputStream in =
        new FilterInputStream(Channels.newInputStream(channel.position(0))) {
          @Override
          public void close() {} // The channel serves the next reading too.
        };
    return magic.getChar(0) == GZIPInputStream.GZIP_MAGIC
        ? new GZIPInputStream(in, CHUNK_BYTES)
        : in;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
