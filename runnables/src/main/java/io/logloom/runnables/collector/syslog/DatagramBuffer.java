package io.logloom.runnables.collector.syslog;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;
import java.nio.ByteBuffer;

/**
 * Receives a burst of datagrams one behind the other in one buffer, so a handler must copy what it
 * keeps. Netty's pool would hold 64 KiB for each, and free and zero megabytes for every burst.
 */
final class DatagramBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
  private static final int MAX_DATAGRAM_BYTES = 64 * 1024;
  private static final int BURST_BYTES = 1 << 20;
  private static final int BURST_DATAGRAMS = 256;

  DatagramBuffer() {
    super(BURST_DATAGRAMS);
  }

  @Override
  public ExtendedHandle newHandle() {
    ByteBuf all =
        Unpooled.unreleasableBuffer(
            Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(BURST_BYTES + MAX_DATAGRAM_BYTES)));
    return new MaxMessageHandle() {
      @Override
      public int guess() {
        return MAX_DATAGRAM_BYTES;
      }

      @Override
      public ByteBuf allocate(ByteBufAllocator pool) {
        return all.slice(totalBytesRead(), MAX_DATAGRAM_BYTES).clear();
      }

      @Override
      public boolean continueReading(UncheckedBooleanSupplier mayHaveMore) {
        return totalBytesRead() <= BURST_BYTES && super.continueReading(mayHaveMore);
      }
    };
  }
}
