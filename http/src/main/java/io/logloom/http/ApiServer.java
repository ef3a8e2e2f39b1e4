package io.logloom.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.logloom.core.settings.MasterSettings;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a {@link Router} with a bounded number of threads. */
public final class ApiServer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);

  /** Beside those that reads can take, so that status and the like are always answered. */
  private static final int THREADS = 128;

  private static final long MAX_DISCARDED_BYTES = 2L << 30;
  private static final int MAX_WAITING = 1024;
  private static final int STREAM_BUFFER_BYTES = 64 * 1024;

  static {
    // The JDK's server has no other way to take options, and reads these once.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "600");
    // Every container keeps a connection; the default would close all but 200 without a word.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxIdleConnections", "10000");
  }

  private final HttpServer server;
  private final Endpoint endpoint;
  private final URI url;
  private final Router router;
  private final ReadAdmission admission;
  private final ThreadPoolExecutor threads;

  private ApiServer(
      HttpServer server,
      Endpoint endpoint,
      Router router,
      ReadAdmission admission,
      ThreadFactory factory)
      throws IOException {
    this.server = server;
    this.endpoint = endpoint;
    this.url = urlOf(endpoint, server.getAddress());
    this.router = router;
    this.admission = admission;
    int size = THREADS + admission.threads();
    this.threads =
        new ThreadPoolExecutor(
            size,
            size,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(MAX_WAITING),
            new ThreadFactoryBuilder()
                .setThreadFactory(factory)
                .setNameFormat("http-%d")
                .setDaemon(true)
                .build());
  }

  /** Starts to serve. Port 0 takes any free port. */
  public static ApiServer start(InetSocketAddress address, Router router) throws IOException {
    return start(Endpoint.plain(address), router);
  }

  public static ApiServer start(Endpoint endpoint, Router router) throws IOException {
    return start(endpoint, router, ReadAdmission.NONE, Executors.defaultThreadFactory());
  }

  public static ApiServer start(
      Endpoint endpoint, Router router, ReadAdmission admission, ThreadFactory factory)
      throws IOException {
    InetSocketAddress address = endpoint.address();
    ApiServer api;
    try {
      api = new ApiServer(bind(endpoint), endpoint, router, admission, factory);
    } catch (SocketException e) {
      throw new IOException(
          "Cannot listen on %s:%d (%s); check router.bind.address and %s"
              .formatted(
                  address.getHostString(),
                  address.getPort(),
                  e.getMessage(),
                  (endpoint.tls() == null ? MasterSettings.BIND_PORT : MasterSettings.TLS_PORT)
                      .key()),
          e);
    }
    api.threads.allowCoreThreadTimeOut(true);
    api.server.setExecutor(api.threads);
    api.server.createContext("/", api::serve);
    api.server.start();
    return api;
  }

  private static HttpServer bind(Endpoint endpoint) throws IOException {
    if (endpoint.tls() == null) {
      return HttpServer.create(endpoint.address(), MAX_WAITING);
    }
    HttpsServer secured = HttpsServer.create(endpoint.address(), MAX_WAITING);
    secured.setHttpsConfigurator(new HttpsConfigurator(endpoint.tls()));
    return secured;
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

  private void serve(HttpExchange exchange) throws IOException {
    try (RequestSlot slot = new RequestSlot()) {
      answer(exchange, slot);
      slot.send(exchange::close);
    }
  }

  private void answer(HttpExchange exchange, RequestSlot slot) throws IOException {
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    Instant received = Instant.now();
    ChunkedBody chunks = new ChunkedBody(exchange, slot);
    AtomicReference<Caller> caller = new AtomicReference<>(Caller.NOBODY);
    int wholeBytes = 0;
    try {
      SameSite.check(exchange, endpoint);
      LOG.debug("{} {}", exchange.getRequestMethod(), exchange.getRequestURI().getRawPath());
      Response response =
          router.route(
              exchange,
              (route, request) -> {
                caller.set(request.caller());
                admission.admit(route, request, endpoint).ifPresent(slot::hold);
              });
      while (response instanceof Response.WithHeader header) {
        exchange.getResponseHeaders().set(header.name(), header.value());
        response = header.answer();
      }
      if (response instanceof Response.Streamed streamed) {
        stream(exchange, streamed, chunks);
      } else {
        wholeBytes = send(exchange, (Response.Whole) response, slot);
      }
    } catch (Throwable failure) {
      boolean started = exchange.getResponseCode() >= 0;
      if (!chunks.clientGone() && !threads.isShutdown() && !(failure instanceof ApiException)) {
        String path = exchange.getRequestURI().getRawPath();
        LOG.error("{} {} failed", exchange.getRequestMethod(), path, failure);
      }
      if (failure instanceof ApiException refusal && refusal.code() == ErrorCode.BUSY) {
        exchange.getResponseHeaders().set("Retry-After", "1");
      }
      if (started) {
        // When its handler throws, the JDK drops the connection without the final chunk.
        throw new IOException("The answer broke off", failure);
      }
      if (failure instanceof ApiException refusal && refusal.code() == ErrorCode.UNAUTHORIZED) {
        exchange
            .getResponseHeaders()
            .put("WWW-Authenticate", SameSite.challengesFor(exchange, router.challenges()));
      }
      wholeBytes = send(exchange, errorFor(exchange, failure), slot);
      hearOut(exchange);
    } finally {
      AccessLog.write(
          exchange, requireNonNull(caller.get()), received, wholeBytes + chunks.bytes());
    }
  }

  /**
   * Many clients read only once they have sent all, and would see a broken pipe, not the reason.
   */
  private static void hearOut(HttpExchange exchange) throws IOException {
    exchange.getResponseBody().flush();
    try {
      ByteStreams.exhaust(ByteStreams.limit(exchange.getRequestBody(), MAX_DISCARDED_BYTES));
    } catch (IOException e) {
      LOG.debug("The handler had closed the body, or the client has gone", e);
    }
  }

  private static void stream(HttpExchange exchange, Response.Streamed response, ChunkedBody chunks)
      throws Exception {
    // The JDK limits the time until a request is read, which must not run on for a long answer.
    exchange.getRequestBody().close();
    exchange.getResponseHeaders().set("Content-Type", response.contentType());
    OutputStream out = new BufferedOutputStream(chunks, STREAM_BUFFER_BYTES);
    response.body().writeTo(out);
    out.flush();
  }

  /** Returns the length of the body. */
  private static int send(HttpExchange exchange, Response.Whole response, RequestSlot slot)
      throws IOException {
    byte[] body = response.body();
    exchange.getResponseHeaders().set("Content-Type", response.contentType());
    slot.send(
        () -> {
          exchange.sendResponseHeaders(response.status(), body.length);
          exchange.getResponseBody().write(body);
        });
    return body.length;
  }

  private Response.Whole errorFor(HttpExchange exchange, Throwable failure) throws IOException {
    ErrorCode code = ErrorCode.INTERNAL;
    Integer position = null;
    String message =
        "The server failed with %s; its log has the details"
            .formatted(Throwables.getRootCause(failure));
    if (failure instanceof ApiException refusal) {
      code = refusal.code();
      position = refusal.position();
      message = String.valueOf(refusal.getMessage());
    } else if (failure instanceof IOException) {
      // HDFS puts the NameNode's stack trace in its messages.
      code = ErrorCode.UNAVAILABLE;
      message =
          String.valueOf(failure.getMessage()).lines().findFirst().orElse("")
              + "; 'logloom doctor' may say more";
    }
    String type = Strings.nullToEmpty(exchange.getRequestHeaders().getFirst("Content-Type"));
    return router.errorFormat(exchange).of(type, new ApiException(code, message, null, position));
  }

  /** Cuts off the requests in progress, and interrupts their handlers. */
  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
