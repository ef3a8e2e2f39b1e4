package io.logloom.publish;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.StringJoiner;

/** A list of equivalent HTTP servers. One is used until it fails. Not thread-safe. */
final class FailoverServers {
  private static final int CONNECT_TIMEOUT_MILLIS = 3_000;

  /** Long enough for a collector to find out that Kafka is down. */
  private static final int ANSWER_TIMEOUT_MILLIS = 30_000;

  /** One request and its answer. If it throws, the next server is tried. */
  interface Exchange<T> {
    T run(HttpURLConnection http) throws IOException;
  }

  private final String kind;
  private final List<String> urls;
  private int current;

  FailoverServers(String kind, List<String> urls) {
    this.kind = kind;
    this.urls = urls;
  }

  /**
   * Tries each server at most once. A refusal is final, since all servers would answer alike. The
   * exception is a server that got no token because its URL is not private.
   */
  <T> T ask(String path, Exchange<T> exchange) throws IOException {
    StringJoiner failures = new StringJoiner("; ", "Cannot reach " + kind + ": ", "");
    int denials = 0;
    for (int tried = 0; tried < urls.size(); tried++, current = (current + 1) % urls.size()) {
      String url = urls.get(current);
      try {
        return exchange.run(open(url + path));
      } catch (Transport.RefusedException e) {
        throw e;
      } catch (Transport.DeniedException e) {
        if (SenderToken.isPrivate(url) || ++denials == urls.size()) {
          throw e;
        }
        failures.add(e.getMessage());
      } catch (IOException e) {
        failures.add(url + " (" + e.getMessage() + ")");
      }
    }
    throw new IOException(failures.toString());
  }

  private static HttpURLConnection open(String url) throws IOException {
    // A proxy that the program has set is for its own requests, and may lead out of the cluster.
    HttpURLConnection http =
        (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
    http.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    http.setReadTimeout(ANSWER_TIMEOUT_MILLIS);
    http.setInstanceFollowRedirects(false);
    http.setUseCaches(false);
    return http;
  }
}
