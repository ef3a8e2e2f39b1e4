package io.logloom.runnables.collector.syslog;

import com.google.common.base.Ascii;
import io.logloom.core.settings.AddressRanges;
import io.logloom.core.settings.CollectorSettings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles the bytes that the syslog listeners read. It runs on the listeners' one thread. */
final class SyslogHandler {
  static final int READ_BYTES = 64 * 1024;

  private static final Logger LOG = LoggerFactory.getLogger(SyslogHandler.class);
  private static final int MAX_CONNECTIONS = 10_000;
  private static final int UNFINISHED_MESSAGES_BYTES = 32 << 20;

  private final SyslogEvents events;
  private final SendQueue queue;
  private final String ownHost;
  private final AddressRanges senders;
  private final DatagramReassembler reassembler;
  private final Set<Channel> connections = new HashSet<>();
  private final Semaphore allowance = new Semaphore(UNFINISHED_MESSAGES_BYTES);
  private final byte[] buffer = new byte[READ_BYTES];
  private final AtomicLong droppedDatagrams = new AtomicLong();
  private final AtomicLong refusals = new AtomicLong();
  private long reportedDrops;
  private long nowMillis;
  private boolean paused;

  SyslogHandler(SyslogEvents events, SendQueue queue, String ownHost, AddressRanges senders) {
    this.senders = senders;
    this.events = events;
    this.queue = queue;
    this.ownHost = ownHost;
    this.reassembler =
        new DatagramReassembler(
            (message, peer, trace) ->
                events.add(message, 0, message.length, 0, addressOf(peer), trace, nowMillis));
  }

  ChannelHandler forDatagrams() {
    return new Datagrams();
  }

  ChannelHandler forConnection(InetSocketAddress peer) {
    return new Connection(addressOf(peer));
  }

  /** Takes note of datagrams that were lost before they could be read. */
  void countDropped(long datagrams) {
    droppedDatagrams.addAndGet(datagrams);
  }

  /** Sends off what has been gathered, and reads on if Kafka has caught up. */
  void tick() {
    nowMillis = System.currentTimeMillis();
    reassembler.expire(System.nanoTime());
    if (!queue.isFull()) {
      long unreported = droppedDatagrams.get() - reportedDrops;
      if (unreported > 0) {
        events.addLoss(unreported, ownHost, nowMillis);
        reportedDrops += unreported;
      }
      pause(false);
    }
    events.flush();
  }

  /** Hands over everything, once the listeners are closed. */
  void finish() {
    reassembler.flush();
    tick();
  }

  /** For any thread. */
  long droppedDatagrams() {
    return droppedDatagrams.get();
  }

  /** The connections and datagrams that came from other addresses. For any thread. */
  long refusals() {
    return refusals.get();
  }

  /** Only the first refusal is logged, or a stranger could fill the log. */
  boolean admits(InetSocketAddress peer) {
    boolean allowed = senders.allow(peer.getAddress());
    if (!allowed && refusals.getAndIncrement() == 0) {
      LOG.warn(
          "Refusing syslog from {}, which is not in {}. Further refusals are only counted",
          addressOf(peer),
          CollectorSettings.SYSLOG_SENDERS.key());
    }
    return allowed;
  }

  private void pause(boolean wanted) {
    if (paused != wanted) {
      paused = wanted;
      List.copyOf(connections).forEach(connection -> connection.config().setAutoRead(!wanted));
    }
  }

  /** Not its name, because a slow name server would stall every sender. */
  private static String addressOf(InetSocketAddress peer) {
    return NetUtil.toAddressString(peer.getAddress());
  }

  private final class Datagrams extends SimpleChannelInboundHandler<DatagramPacket> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
      if (!admits(packet.sender())) {
        return;
      }
      if (queue.isFull()) {
        droppedDatagrams.incrementAndGet();
        return;
      }
      nowMillis = System.currentTimeMillis();
      reassembler.add(ByteBufUtil.getBytes(packet.content()), packet.sender(), System.nanoTime());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a connection to close.
  private final class Connection extends SimpleChannelInboundHandler<ByteBuf> {
    private final String peer;
    private final SyslogFramer framer;

    Connection(String peer) {
      this.peer = peer;
      this.framer =
          new SyslogFramer(
              allowance,
              (bytes, from, to, omitted) ->
                  events.add(bytes, from, to, omitted, peer, "", nowMillis));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
      connections.add(context.channel());
      if (connections.size() > MAX_CONNECTIONS) {
        LOG.warn("Refusing syslog from {}: {} connections are open", peer, MAX_CONNECTIONS);
        context.close();
      } else if (paused) {
        context.channel().config().setAutoRead(false);
      }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
      nowMillis = System.currentTimeMillis();
      while (bytes.isReadable()) {
        int count = Math.min(buffer.length, bytes.readableBytes());
        bytes.readBytes(buffer, 0, count);
        framer.write(buffer, 0, count);
      }
      if (queue.isFull()) {
        pause(true);
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      connections.remove(context.channel());
      nowMillis = System.currentTimeMillis();
      framer.end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      // A sender that just goes away is no news; a failed TLS handshake is.
      if (!(cause instanceof IOException)) {
        // Netty quotes all that a sender without TLS has sent.
        String reason = Ascii.truncate(String.valueOf(cause.getMessage()), 120, "...");
        LOG.warn("Closing the syslog connection from {}: {}", peer, reason);
      }
      context.close();
    }
  }
}
