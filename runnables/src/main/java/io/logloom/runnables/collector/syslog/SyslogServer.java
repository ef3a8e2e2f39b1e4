package io.logloom.runnables.collector.syslog;

import com.google.common.base.Ticker;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.logloom.http.TlsFiles;
import io.logloom.publish.Transport;
import io.logloom.runnables.collector.kafka.CollectorQuota;
import io.logloom.runnables.collector.kafka.SharedProducer;
import io.netty.bootstrap.AbstractBootstrap;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The syslog listeners that the settings ask for, and their way to Kafka. */
public final class SyslogServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SyslogServer.class);
  private static final Duration DROPS_PERIOD = Duration.ofSeconds(1);
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration STALL = Duration.ofSeconds(10);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(10);

  /** Datagrams that find it full are dropped. The system may grant less. */
  private static final int UDP_BUFFER_BYTES = 8 << 20;

  private final Settings settings;
  private final Optional<SslContext> tls;
  private final EventLoopGroup thread;
  private final SharedProducer kafka;
  private final SendQueue queue;
  private final SyslogHandler handler;
  private final Set<String> listeners = new ConcurrentSkipListSet<>();

  /** Listens on nothing yet. */
  @SuppressWarnings("FutureReturnValueIgnored") // The ticks end with the thread.
  public SyslogServer(Settings settings, CollectorQuota quota, String ownHost) {
    this.settings = settings;
    tls = loadTls(settings);
    kafka = SharedProducer.patient(settings, 2 * SendQueue.CAPACITY_BYTES);
    queue = new SendQueue(kafka, Ticker.systemTicker());
    SyslogEvents events =
        new SyslogEvents(
            settings.get(CollectorSettings.SYSLOG_NAMESPACE),
            settings.get(CollectorSettings.SYSLOG_ZONE).orElse(ZoneId.systemDefault()),
            record -> quota.admit(record, Transport.NO_PARTITION, queue::add));
    handler =
        new SyslogHandler(events, queue, ownHost, settings.get(CollectorSettings.SYSLOG_SENDERS));
    thread = new NioEventLoopGroup(1, new DefaultThreadFactory("syslog", true));
    thread.scheduleWithFixedDelay(handler::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** The certificate and key; nothing while TLS is off. Fails as {@link TlsFiles} does. */
  public static Optional<SslContext> loadTls(Settings settings) {
    return settings
        .get(CollectorSettings.TLS_PORT)
        .map(
            port ->
                TlsFiles.serving(
                    settings, CollectorSettings.TLS_CERTIFICATE, CollectorSettings.TLS_KEY));
  }

  /** Opens the listeners that are not open yet. */
  public void listen() throws IOException {
    bind("tcp", CollectorSettings.SYSLOG_PORT, connections(Optional.empty()));
    bind("udp", CollectorSettings.SYSLOG_PORT, datagrams()).ifPresent(this::watchDrops);
    bind("tls", CollectorSettings.TLS_PORT, connections(tls));
  }

  /** The open listeners, such as {@code udp:514}. */
  public List<String> listeners() {
    return List.copyOf(listeners);
  }

  public long events() {
    return kafka.events();
  }

  public long refusals() {
    return handler.refusals();
  }

  public long droppedEvents() {
    return handler.droppedDatagrams() + queue.refusedEvents();
  }

  /** What an admin should know. */
  public Optional<String> problem() {
    Duration stalled = queue.stalledFor();
    if (stalled.compareTo(STALL) < 0) {
      return Optional.empty();
    }
    return Optional.of(
        "%d syslog messages have waited for Kafka for %d s%s"
            .formatted(
                queue.events(),
                stalled.toSeconds(),
                queue.isFull() ? "; TCP senders are held up, and datagrams are dropped" : ""));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The checks end with the thread.
  private void watchDrops(int port) {
    try {
      KernelDrops drops = KernelDrops.ofPort(port);
      thread.scheduleWithFixedDelay(
          () -> count(drops), 0, DROPS_PERIOD.toMillis(), TimeUnit.MILLISECONDS);
    } catch (IOException e) {
      LOG.warn("Datagrams that overflow the kernel's buffer cannot be counted: {}", e.toString());
    }
  }

  private void count(KernelDrops drops) {
    try {
      handler.countDropped(drops.takeNew());
    } catch (IOException e) {
      LOG.debug("The kernel's drops will be counted the next time", e);
    }
  }

  /** Returns the port, if it was opened now. */
  private Optional<Integer> bind(
      String protocol, Setting<Optional<Integer>> setting, AbstractBootstrap<?, ?> listener)
      throws IOException {
    Optional<Integer> port = settings.get(setting);
    if (port.isEmpty() || listeners.contains(protocol + ":" + port.get())) {
      return Optional.empty();
    }
    String address = settings.get(CollectorSettings.BIND_ADDRESS);
    ChannelFuture bound = listener.bind(address, port.get()).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(
          "Cannot listen for syslog on %s:%d (%s, %s); check %s and %s"
              .formatted(
                  address,
                  port.get(),
                  protocol,
                  bound.cause().getMessage(),
                  CollectorSettings.BIND_ADDRESS.key(),
                  setting.key()),
          bound.cause());
    }
    listeners.add(protocol + ":" + port.get());
    return port;
  }

  private Bootstrap datagrams() {
    return new Bootstrap()
        .group(thread)
        .channel(NioDatagramChannel.class)
        .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
        .option(ChannelOption.RCVBUF_ALLOCATOR, new DatagramBuffer())
        .handler(handler.forDatagrams());
  }

  private ServerBootstrap connections(Optional<SslContext> encryption) {
    return new ServerBootstrap()
        .group(thread)
        .channel(NioServerSocketChannel.class)
        .childOption(ChannelOption.SO_KEEPALIVE, true)
        .childOption(
            ChannelOption.RCVBUF_ALLOCATOR,
            new AdaptiveRecvByteBufAllocator(1024, 8192, SyslogHandler.READ_BYTES))
        .childHandler(
            new ChannelInitializer<SocketChannel>() {
              @Override
              @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for it to close.
              protected void initChannel(SocketChannel channel) {
                if (!handler.admits(channel.remoteAddress())) {
                  channel.close();
                  return;
                }
                encryption.ifPresent(
                    context -> channel.pipeline().addLast(context.newHandler(channel.alloc())));
                channel.pipeline().addLast(handler.forConnection(channel.remoteAddress()));
              }
            });
  }

  /** Stops listening, and waits a limited time until Kafka has what was read. */
  @Override
  public void close() {
    thread
        .shutdownGracefully(0, STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .awaitUninterruptibly();
    handler.finish();
    try (kafka) {
      queue.close(STOP_PATIENCE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
