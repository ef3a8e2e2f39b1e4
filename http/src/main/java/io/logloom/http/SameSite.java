package io.logloom.http;

import io.undertow.server.HttpServerExchange;
import io.undertow.util.HeaderMap;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Protects against cross-site requests from browsers, since the API can run code. */
public final class SameSite {
  /** The end of the name of the cookie that holds a session. */
  public static final String SESSION_COOKIE = "logloom_session";

  /** Another site's page could set it only if CORS allowed that, and it never does. */
  private static final String CLIENT_HEADER = "Logloom-Client";

  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::1|(0:){7}1)\\])(:\\d+)?");

  private SameSite() {}

  static void check(HttpServerExchange exchange, Endpoint endpoint) {
    HeaderMap headers = exchange.getRequestHeaders();
    String host = headers.getFirst("Host");
    // A site can point its own name at 127.0.0.1, and is then its own origin.
    if (endpoint.isLoopback()
        && host != null
        && !LOOPBACK_HOST.matcher(host).matches()
        && !isOf(endpoint.proxy(), "https://" + host)) {
      throw ApiException.forbidden(
          "This server listens on loopback; call it localhost or 127.0.0.1, not '%s'"
              .formatted(host));
    }
    String origin = headers.getFirst("Origin");
    if (origin != null
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)
        && !isOf(endpoint.proxy(), origin)) {
      throw ApiException.forbidden("Requests from pages of '%s' are refused".formatted(origin));
    }
    if (!exchange.getRequestMethod().toString().equals("GET")
        && !headers.contains(CLIENT_HEADER)
        && headers.contains("Cookie")
        && headers.get("Cookie").stream().anyMatch(cookies -> cookies.contains(SESSION_COOKIE))) {
      throw ApiException.forbidden(
          "With a session's cookie, all but GET needs the header " + CLIENT_HEADER);
    }
  }

  /**
   * Browsers and Java answer {@code Negotiate} unasked, which would put a ticket in the place of a
   * session that has ended. So our own clients are offered it only when they ask.
   */
  static List<String> challengesFor(HttpServerExchange exchange, List<String> all) {
    String client = exchange.getRequestHeaders().getFirst(CLIENT_HEADER);
    return client == null || client.equals("negotiate")
        ? all
        : all.stream().filter(challenge -> !challenge.equals("Negotiate")).toList();
  }

  private static boolean isOf(@Nullable URI proxy, String origin) {
    return proxy != null && proxy.toString().replaceFirst(":443$", "").equalsIgnoreCase(origin);
  }
}
