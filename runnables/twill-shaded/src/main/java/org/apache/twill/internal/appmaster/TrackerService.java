package org.apache.twill.internal.appmaster;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Supplier;
import com.google.common.util.concurrent.AbstractIdleService;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.twill.api.ResourceReport;
import org.apache.twill.common.Threads;
import org.apache.twill.internal.json.ResourceReportAdapter;

/**
 * The server behind an application's tracking link. Twill's class of this name can show only its
 * JSON report, and no setting changes that. This one keeps the members that Twill calls, and adds a
 * front page. It uses the JDK's server, since this module patches Twill and so cannot depend on
 * Logloom's, and two fixed pages do not justify starting Undertow in every application master.
 */
public final class TrackerService extends AbstractIdleService {
  /** Where Twill's client reads the report. */
  public static final String PATH = "/resources";

  private static final int THREADS = 4;
  private static volatile java.util.function.Supplier<String> frontPage;

  private final Supplier<ResourceReport> report;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Threads.createDaemonThreadFactory("tracker-%d"));
  private String host;
  private HttpServer server;

  TrackerService(Supplier<ResourceReport> report) {
    this.report = report;
  }

  /** Gives this application master an HTML page. Without one, every path shows the report. */
  public static void show(java.util.function.Supplier<String> html) {
    frontPage = html;
  }

  void setHost(String host) {
    this.host = host;
  }

  InetSocketAddress getBindAddress() {
    return server.getAddress();
  }

  URL getUrl() throws MalformedURLException {
    return URI.create("http://" + host + ":" + getBindAddress().getPort()).toURL();
  }

  @Override
  protected void startUp() throws IOException {
    server = HttpServer.create(new InetSocketAddress(host, 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  @Override
  protected void shutDown() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().equals("GET")) {
        exchange.getResponseHeaders().set("Allow", "GET");
        exchange.sendResponseHeaders(HTTP_BAD_METHOD, -1);
      } else if (frontPage == null || exchange.getRequestURI().getPath().equals(PATH)) {
        send(exchange, "application/json", ResourceReportAdapter.create().toJson(report.get()));
      } else {
        send(exchange, "text/html", frontPage.get());
      }
    }
  }

  private static void send(HttpExchange exchange, String type, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(HTTP_OK, body.length);
    exchange.getResponseBody().write(body);
  }
}
