package io.logloom.parsers.cdap;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** Reads CDAP's events, and caches the context that they repeat. Not thread-safe. */
public final class CdapReader {
  private static final int MAX_KEPT_BYTES = 64 << 10;

  private final CRC32 checksum = new CRC32();
  private final Map<Long, SharedContext> byChecksum = new HashMap<>();
  private int keptBytes;

  /**
   * Reads the event at the buffer's position, and moves past it. The buffer must have an array,
   * whose bytes stay as they are until the event is encoded.
   *
   * @throws IOException if the bytes are no such event, or break a limit
   */
  public CdapEvent read(ByteBuffer avro) throws IOException {
    return new CdapEvent(new AvroInput(avro), this);
  }

  SharedContext sharedContext(ByteBuffer mdc, ByteBuffer logback) throws IOException {
    checksum.reset();
    checksum.update(mdc.duplicate());
    checksum.update(logback.duplicate());
    SharedContext known = byChecksum.get(checksum.getValue());
    if (known != null && known.wasReadFrom(mdc, logback)) {
      return known;
    }
    if (keptBytes > MAX_KEPT_BYTES) {
      byChecksum.clear();
      keptBytes = 0;
    }
    keptBytes += mdc.remaining() + logback.remaining();
    SharedContext read = new SharedContext(mdc, logback);
    byChecksum.put(checksum.getValue(), read);
    return read;
  }
}
