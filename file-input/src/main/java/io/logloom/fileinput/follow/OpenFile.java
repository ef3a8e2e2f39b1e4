package io.logloom.fileinput.follow;

import io.logloom.fileinput.ContentType;
import io.logloom.fileinput.FileIo;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;

/** A file that stays readable when it is renamed or deleted. Offsets count uncompressed bytes. */
final class OpenFile implements Closeable {
  private static final int MAGIC_BYTES = 16;

  private final FileChannel channel;
  private final boolean compressed;

  private OpenFile(FileChannel channel) throws IOException {
    this.channel = channel;
    this.compressed = ContentType.isCompressed(FileIo.from(channel, 0).readNBytes(MAGIC_BYTES));
  }

  /** Throws {@link NoSuchFileException} if another file has replaced the listed one. */
  static OpenFile open(ListedFile file) throws IOException {
    FileChannel channel = FileAccess.open(file);
    try {
      return new OpenFile(channel);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  boolean isCompressed() {
    return compressed;
  }

  /** The size on disk, even if the file is compressed. */
  long size() throws IOException {
    return channel.size();
  }

  InputStream from(long offset) throws IOException {
    if (!compressed) {
      return FileIo.from(channel, offset);
    }
    InputStream content = ContentType.decompressed(FileIo.from(channel, 0));
    try {
      content.skipNBytes(offset);
      return content;
    } catch (IOException e) {
      content.close();
      throw e;
    }
  }

  /** Returns fewer bytes at the end of the content. */
  byte[] bytesAt(long offset, int count) throws IOException {
    try (InputStream content = from(offset)) {
      return content.readNBytes(count);
    } catch (EOFException e) {
      return new byte[0];
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
