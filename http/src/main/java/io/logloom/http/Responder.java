package io.logloom.http;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import io.logloom.time.Deadline;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.HeaderMap;
import io.undertow.util.Headers;
import io.undertow.util.HttpString;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.xnio.IoUtils;

/** Takes one request through the checks to its handler, and sends the answer or the failure. */
final class Responder {
  private static final Logger LOG = LoggerFactory.getLogger(ApiServer.class);
  private static final long MAX_DISCARDED_BYTES = 2L << 30;
  private static final int STREAM_BUFFER_BYTES = 64 * 1024;
  private static final Duration RIGHTS_CHECK_INTERVAL = Duration.ofSeconds(5);

  private final HttpServerExchange exchange;
  private final Endpoint endpoint;
  private final Router router;
  private final ReadAdmission admission;
  private final HeaderMap headers;
  private final RequestBody body;
  private final Instant received = Instant.now();
  private Caller caller = Caller.NOBODY;
  private FairShare.@Nullable Slot slot;
  private boolean started;
  private boolean clientGone;

  Responder(
      HttpServerExchange exchange, Endpoint endpoint, Router router, ReadAdmission admission) {
    exchange.startBlocking();
    this.exchange = exchange;
    this.endpoint = endpoint;
    this.router = router;
    this.admission = admission;
    this.headers = exchange.getResponseHeaders().put(Headers.X_CONTENT_TYPE_OPTIONS, "nosniff");
    this.body = new RequestBody(exchange);
  }

  /** Blocks until the exchange is over. */
  void respond() {
    try {
      answerOrFail();
      // Many clients read only once they have sent all, and would see a broken pipe, not the
      // reason.
      discardBody();
    } catch (IOException | RuntimeException e) {
      LOG.debug("Dropping the connection", e);
      // Without the final chunk, the client sees that the answer broke off.
      IoUtils.safeClose(exchange.getConnection());
    }
  }

  private void answerOrFail() throws IOException {
    try {
      answer();
    } catch (Throwable failure) {
      boolean stopping = exchange.getConnection().getWorker().isShutdown();
      if (!clientGone && !stopping && !(failure instanceof ApiException)) {
        LOG.error("{} {} failed", exchange.getRequestMethod(), Request.pathOf(exchange), failure);
      }
      if (started) {
        throw new IOException("The answer broke off", failure);
      }
      sendError(asRefusal(failure));
    } finally {
      if (slot != null) {
        slot.close();
      }
    }
  }

  private void answer() throws Exception {
    SameSite.check(exchange, endpoint);
    LOG.debug("{} {}", exchange.getRequestMethod(), Request.pathOf(exchange));
    Router.Match match = router.match(exchange);
    Route route = match.route();
    Request anonymous = new Request(exchange, match.parameters(), body, Caller.NOBODY);
    caller = router.guard().admit(route, anonymous);
    Request request = new Request(exchange, match.parameters(), body, caller);
    slot = admission.admit(route, request, endpoint).orElse(null);
    Response response = route.handler.handle(request);
    while (response instanceof Response.WithHeader header) {
      headers.put(new HttpString(header.name()), header.value());
      response = header.answer();
    }
    if (response instanceof Response.Streamed streamed) {
      stream(streamed, new Chunks(route, anonymous));
    } else {
      sendWhole((Response.Whole) response);
    }
  }

  private void stream(Response.Streamed response, Chunks chunks) throws Exception {
    discardBody();
    headers.put(Headers.CONTENT_TYPE, response.contentType());
    try {
      OutputStream out = new BufferedOutputStream(chunks, STREAM_BUFFER_BYTES);
      response.body().writeTo(out);
      out.flush();
    } finally {
      if (started) {
        AccessLog.write(exchange, caller, received, chunks.bytes);
      }
    }
    send(() -> exchange.getOutputStream().close());
  }

  private void sendWhole(Response.Whole response) throws IOException {
    headers.put(Headers.CONTENT_TYPE, response.contentType());
    exchange.setStatusCode(response.status()).setResponseContentLength(response.body().length);
    AccessLog.write(exchange, caller, received, response.body().length);
    if (slot == null && exchange.isRequestComplete()) {
      sendOnIoThread(response.body());
      return;
    }
    send(
        () -> {
          exchange.getOutputStream().write(response.body());
          exchange.getOutputStream().close();
        });
  }

  /**
   * Undertow's I/O thread spins while another thread ends an exchange. On a busy machine, that
   * wastes a tenth of a collector's time.
   */
  private void sendOnIoThread(byte[] answer) throws IOException {
    exchange.getInputStream().close();
    exchange.startBlocking(null);
    exchange.dispatch(
        exchange.getIoThread(), () -> exchange.getResponseSender().send(ByteBuffer.wrap(answer)));
  }

  private void sendError(ApiException refusal) throws IOException {
    if (refusal.code() == ErrorCode.BUSY) {
      headers.put(Headers.RETRY_AFTER, "1");
    } else if (refusal.code() == ErrorCode.UNAUTHORIZED) {
      headers.putAll(
          Headers.WWW_AUTHENTICATE, SameSite.challengesFor(exchange, router.guard().challenges()));
    }
    String type = Strings.nullToEmpty(exchange.getRequestHeaders().getFirst(Headers.CONTENT_TYPE));
    sendWhole(router.errorFormat(exchange).of(type, refusal));
  }

  private static ApiException asRefusal(Throwable failure) {
    if (failure instanceof ApiException refusal) {
      return refusal;
    } else if (failure instanceof IOException) {
      // HDFS puts the NameNode's stack trace in its messages.
      String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      return ApiException.unavailable(reason + "; 'logloom doctor' may say more");
    }
    return new ApiException(
        ErrorCode.INTERNAL,
        "The server failed with %s; its log has the details"
            .formatted(Throwables.getRootCause(failure)));
  }

  private void send(FairShare.Sending write) throws IOException {
    started = true;
    try {
      if (slot == null) {
        write.run();
      } else {
        slot.send(write);
      }
    } catch (IOException e) {
      clientGone = true;
      throw e;
    }
  }

  private void discardBody() throws IOException {
    if (!exchange.isRequestComplete()
        && ByteStreams.exhaust(ByteStreams.limit(body, MAX_DISCARDED_BYTES))
            == MAX_DISCARDED_BYTES) {
      throw new IOException("The request has no end");
    }
  }

  /** Holds back the headers until its first write, so that an early failure can still be told. */
  private final class Chunks extends OutputStream {
    private final Route route;
    private final Request anonymous;
    private Deadline nextRightsCheck = Deadline.after(RIGHTS_CHECK_INTERVAL);
    private long bytes;

    Chunks(Route route, Request anonymous) {
      this.route = route;
      this.anonymous = anonymous;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] part, int offset, int length) throws IOException {
      sendChunked(() -> exchange.getOutputStream().write(part, offset, length));
      bytes += length;
    }

    @Override
    public void flush() throws IOException {
      sendChunked(() -> exchange.getOutputStream().flush());
    }

    private void sendChunked(FairShare.Sending write) throws IOException {
      checkRightsIfDue();
      if (!started && exchange.isHttp11()) {
        // After "Connection: close", Undertow would send no chunks, and a break would not show.
        headers.put(Headers.TRANSFER_ENCODING, "chunked");
      }
      send(write);
    }

    /** Ends a long answer once its caller no longer has the rights with which it began. */
    private void checkRightsIfDue() throws IOException {
      if (nextRightsCheck.hasPassed()) {
        if (!router.guard().admit(route, anonymous).grants().containsAll(caller.grants())) {
          throw caller.lacks("that it had");
        }
        nextRightsCheck = Deadline.after(RIGHTS_CHECK_INTERVAL);
      }
    }
  }
}
