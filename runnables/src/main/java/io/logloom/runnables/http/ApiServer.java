package io.logloom.runnables.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.logloom.runnables.access.Caller;
import io.logloom.runnables.service.ServiceLogs;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.time.Instant;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a {@link Router} with a bounded number of threads. */
public final class ApiServer implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);

  /** A stream holds its thread for as long as it lasts; the other threads keep status answering. */
  static final int MAX_STREAMS = 96;

  private static final int THREADS = MAX_STREAMS + 32;
  private static final int MAX_WAITING = 1024;
  private static final int STREAM_BUFFER_BYTES = 64 * 1024;

  static {
    // The JDK's server has no other way to take options, and reads these once.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "600");
  }

  private final HttpServer server;
  private final Router router;
  private final Semaphore streams = new Semaphore(MAX_STREAMS);
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(MAX_WAITING),
          new ThreadFactoryBuilder()
              .setThreadFactory(ServiceLogs.threadsOfThisService())
              .setNameFormat("http-%d")
              .setDaemon(true)
              .build());

  private record ErrorBody(
      ErrorCode code, String message, int exitStatus, @Nullable Integer position) {}

  private ApiServer(HttpServer server, Router router) {
    this.server = server;
    this.router = router;
  }

  /** Starts to serve. Port 0 takes any free port. */
  public static ApiServer start(InetSocketAddress address, Router router) throws IOException {
    ApiServer api;
    try {
      api = new ApiServer(HttpServer.create(address, MAX_WAITING), router);
    } catch (SocketException e) {
      throw new IOException(
          "Cannot listen on %s:%d (%s); check router.bind.address and router.bind.port"
              .formatted(address.getHostString(), address.getPort(), e.getMessage()),
          e);
    }
    api.threads.allowCoreThreadTimeOut(true);
    api.server.setExecutor(api.threads);
    api.server.createContext("/", api::serve);
    api.server.start();
    return api;
  }

  /** Where a client on this machine finds the API. */
  public URI url() {
    InetAddress bound = server.getAddress().getAddress();
    String host = bound.isAnyLocalAddress() ? "127.0.0.1" : bound.getHostAddress();
    return URI.create("http://" + HostAndPort.fromParts(host, server.getAddress().getPort()));
  }

  private void serve(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    Instant received = Instant.now();
    ChunkedBody chunks = new ChunkedBody(exchange);
    AtomicReference<Caller> caller = new AtomicReference<>(Caller.NOBODY);
    int wholeBytes = 0;
    try {
      SameSite.check(
          exchange.getRequestHeaders(), server.getAddress().getAddress().isLoopbackAddress());
      LOG.debug("{} {}", exchange.getRequestMethod(), exchange.getRequestURI().getRawPath());
      Response response = router.route(exchange, caller::set);
      while (response instanceof Response.WithHeader header) {
        exchange.getResponseHeaders().set(header.name(), header.value());
        response = header.answer();
      }
      if (response instanceof Response.Streamed streamed) {
        stream(exchange, streamed, chunks);
      } else {
        wholeBytes = send(exchange, (Response.Whole) response);
      }
    } catch (Throwable failure) {
      boolean started = exchange.getResponseCode() >= 0;
      if (!chunks.clientGone() && !(failure instanceof ApiException)) {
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
        exchange.getResponseHeaders().put("WWW-Authenticate", router.challenges());
      }
      wholeBytes = send(exchange, errorFor(failure));
    } finally {
      AccessLog.write(
          exchange, requireNonNull(caller.get()), received, wholeBytes + chunks.bytes());
    }
    exchange.close();
  }

  private void stream(HttpExchange exchange, Response.Streamed response, ChunkedBody chunks)
      throws Exception {
    if (!streams.tryAcquire()) {
      throw new ApiException(
          ErrorCode.UNAVAILABLE,
          "The master is already serving %d reads; try again later".formatted(MAX_STREAMS));
    }
    try {
      // The JDK limits the time until a request is read, which must not run on for a long answer.
      exchange.getRequestBody().close();
      exchange.getResponseHeaders().set("Content-Type", response.contentType());
      OutputStream out = new BufferedOutputStream(chunks, STREAM_BUFFER_BYTES);
      response.body().writeTo(out);
      out.flush();
    } finally {
      streams.release();
    }
  }

  /** Returns the length of the body. */
  private static int send(HttpExchange exchange, Response.Whole response) throws IOException {
    byte[] body = response.body();
    exchange.getResponseHeaders().set("Content-Type", response.contentType());
    exchange.sendResponseHeaders(response.status(), body.length);
    exchange.getResponseBody().write(body);
    return body.length;
  }

  private static Response.Whole errorFor(Throwable failure) throws IOException {
    ErrorCode code = ErrorCode.INTERNAL;
    Integer position = null;
    String message =
        "The master failed with %s; its log has the details"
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
    return Response.Whole.json(
        code.httpStatus, new ErrorBody(code, message, code.exitStatus, position));
  }

  /** Cuts off the requests in progress, and interrupts their handlers. */
  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
