package io.logloom.runnables.http;

import com.sun.net.httpserver.Headers;
import java.util.regex.Pattern;

/** Keeps other sites' pages from using a browser to reach the API, which can run code. */
final class SameSite {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::1|(0:){7}1)\\])(:\\d+)?");

  private SameSite() {}

  static void check(Headers headers, boolean listensOnLoopback) {
    String host = headers.getFirst("Host");
    // A site can point its own name at 127.0.0.1, and is then its own origin.
    if (listensOnLoopback && host != null && !LOOPBACK_HOST.matcher(host).matches()) {
      throw new ApiException(
          ErrorCode.FORBIDDEN,
          "This master listens on loopback; call it localhost or 127.0.0.1, not '%s'"
              .formatted(host));
    }
    String origin = headers.getFirst("Origin");
    if (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)) {
      throw new ApiException(
          ErrorCode.FORBIDDEN, "Requests from pages of '%s' are refused".formatted(origin));
    }
  }
}
