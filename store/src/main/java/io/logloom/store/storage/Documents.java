package io.logloom.store.storage;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.logloom.core.Json;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The encoding of stored metadata: versioned JSON in a checksummed Zstandard frame. */
public final class Documents {
  private Documents() {}

  public static byte[] encode(Object document) throws IOException {
    return pack(Json.writeVersioned(document));
  }

  /** The frame alone, which {@link #unpack} undoes. */
  public static byte[] pack(byte[] contents) {
    try (ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(1).setChecksum(true)) {
      return zstd.compress(contents);
    }
  }

  /** Tells damage, as a {@link DamagedFileException} about {@code path}, from a newer format. */
  public static <T> T decode(String path, byte[] bytes, Class<T> type) throws IOException {
    byte[] json = unpack(path, bytes);
    try {
      return Json.readVersioned(json, type);
    } catch (IOException e) {
      throw new UnreadableFileException(path + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** A document's JSON, if it passes its checksum. */
  public static byte[] unpack(String path, byte[] bytes) throws DamagedFileException {
    try (InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(bytes))) {
      byte[] json = in.readAllBytes();
      if (json.length == 0) {
        throw new EOFException("It is empty");
      }
      return json;
    } catch (IOException e) {
      throw new DamagedFileException(path, e);
    }
  }
}
