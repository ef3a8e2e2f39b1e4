package io.logloom.http;

import com.google.common.net.HostAndPort;
import io.logloom.core.settings.MasterSettings;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.HttpContinueAcceptingHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import org.xnio.IoUtils;
import org.xnio.Xnio;
import org.xnio.XnioWorker;

/**
 * Serves a {@link Router} with Undertow, on a bounded number of threads. They descend from the
 * thread that starts the server, and so inherit its thread-locals.
 */
public final class ApiServer implements Closeable {
  /** Beside those that reads can take, so that status and the like are always answered. */
  private static final int THREADS = 128;

  private static final int MAX_IO_THREADS = 4;
  private static final int MAX_WAITING = 1024;
  private static final int MAX_PARAMETERS = 10_000;
  private static final int BUFFER_BYTES = 16 * 1024;

  static {
    // Undertow would prefer Log4j, if one of Hadoop's or Kafka's jars has brought its API.
    System.getProperties().putIfAbsent("org.jboss.logging.provider", "slf4j");
  }

  private final Endpoint endpoint;
  private final Router router;
  private final ReadAdmission admission;
  private final XnioWorker threads;
  private final Undertow server;
  private final URI url;

  private ApiServer(Endpoint endpoint, Router router, ReadAdmission admission) throws IOException {
    this.endpoint = endpoint;
    this.router = router;
    this.admission = admission;
    threads =
        Xnio.getInstance(Undertow.class.getClassLoader())
            .createWorkerBuilder()
            .setWorkerName("http")
            .setDaemon(true)
            .setWorkerIoThreads(
                Math.min(MAX_IO_THREADS, Runtime.getRuntime().availableProcessors()))
            .setMaxWorkerPoolSize(THREADS + admission.threads())
            .build();
    try {
      server = listen();
      url = urlOf(endpoint, (InetSocketAddress) server.getListenerInfo().get(0).getAddress());
    } catch (IOException | RuntimeException e) {
      threads.shutdownNow();
      throw e;
    }
  }

  /** Starts to serve. Port 0 takes any free port. */
  public static ApiServer start(Endpoint endpoint, Router router, ReadAdmission admission)
      throws IOException {
    return new ApiServer(endpoint, router, admission);
  }

  private Undertow listen() throws IOException {
    InetSocketAddress address = endpoint.address();
    if (address.isUnresolved()) {
      throw cannotListen(new SocketException("Unresolved address"));
    }
    String host = address.getAddress().getHostAddress();
    Undertow.Builder builder =
        endpoint.tls() == null
            ? Undertow.builder().addHttpListener(address.getPort(), host)
            : Undertow.builder().addHttpsListener(address.getPort(), host, endpoint.tls());
    Undertow undertow =
        builder
            .setWorker(threads)
            .setBufferSize(BUFFER_BYTES)
            // Each handler has its own limit.
            .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, -1L)
            .setServerOption(UndertowOptions.MAX_PARAMETERS, MAX_PARAMETERS)
            .setServerOption(
                UndertowOptions.REQUEST_PARSE_TIMEOUT, (int) RequestBody.TIMEOUT.toMillis())
            // Else a follower's flush could be held back.
            .setServerOption(UndertowOptions.BUFFER_PIPELINED_DATA, false)
            .setHandler(new HttpContinueAcceptingHandler(this::dispatch))
            .build();
    try {
      undertow.start();
    } catch (RuntimeException e) {
      if (e.getCause() instanceof SocketException cause) {
        throw cannotListen(cause);
      }
      throw e;
    }
    return undertow;
  }

  private IOException cannotListen(SocketException cause) {
    return new IOException(
        "Cannot listen on %s:%d (%s); check router.bind.address and %s"
            .formatted(
                endpoint.address().getHostString(),
                endpoint.address().getPort(),
                cause.getMessage(),
                (endpoint.tls() == null ? MasterSettings.BIND_PORT : MasterSettings.TLS_PORT)
                    .key()),
        cause);
  }

  private void dispatch(HttpServerExchange exchange) {
    if (threads.getMXBean().getWorkerQueueSize() >= MAX_WAITING) {
      IoUtils.safeClose(exchange.getConnection());
    } else {
      exchange.dispatch(same -> new Responder(same, endpoint, router, admission).respond());
    }
  }

  /** Where a client on this machine finds the API. */
  public URI url() {
    return url;
  }

  private static URI urlOf(Endpoint endpoint, InetSocketAddress bound) throws IOException {
    boolean everywhere = bound.getAddress().isAnyLocalAddress();
    if (endpoint.tls() == null) {
      String host = everywhere ? "127.0.0.1" : bound.getAddress().getHostAddress();
      return URI.create("http://" + HostAndPort.fromParts(host, bound.getPort()));
    }
    // Certificates are for names.
    String name =
        everywhere
            ? InetAddress.getLocalHost().getCanonicalHostName()
            : endpoint.address().getHostString();
    return URI.create("https://" + HostAndPort.fromParts(name, bound.getPort()));
  }

  /** Cuts off the requests in progress, and interrupts their handlers. */
  @Override
  public void close() {
    server.stop();
    threads.shutdownNow();
  }
}
