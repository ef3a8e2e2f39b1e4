package io.logloom.http;

import com.google.common.base.Splitter;
import com.google.common.net.PercentEscaper;
import io.undertow.server.HttpServerExchange;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A line in Apache's common log format for each request, through CDAP's two loggers at TRACE. It
 * holds no header and no body, and a parameter's value only where that cannot be a secret.
 */
final class AccessLog {
  private static final Logger ALL = LoggerFactory.getLogger("http-access");
  private static final Logger WITH_CREDENTIALS = LoggerFactory.getLogger("external-auth-access");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
          .withZone(ZoneId.systemDefault());

  /** Keeps a client from closing the quotes, or from beginning a line. */
  private static final PercentEscaper ESCAPER = new PercentEscaper("-._~:/?[]@!$&'()*+,;=%", false);

  /** Others, such as a query or a program's arguments, are free text. */
  private static final Set<String> SHOWN_PARAMETERS =
      Set.of(
          "application",
          "count",
          "days",
          "end",
          "follow",
          "format",
          "fromOffset",
          "groupBy",
          "level",
          "limit",
          "max",
          "metric",
          "namespace",
          "program",
          "resolution",
          "scope",
          "since",
          "start",
          "stop",
          "tag",
          "tail",
          "target",
          "until");

  private AccessLog() {}

  /** {@code bytes} is the length of the answer's body. */
  static void write(HttpServerExchange exchange, Caller caller, Instant received, long bytes) {
    boolean hasCredentials = exchange.getRequestHeaders().contains("Authorization");
    if (ALL.isTraceEnabled() || (hasCredentials && WITH_CREDENTIALS.isTraceEnabled())) {
      String line =
          "%s - %s [%s] \"%s %s %s\" %s %s"
              .formatted(
                  exchange.getSourceAddress().getAddress().getHostAddress(),
                  caller.equals(Caller.UNCHECKED) ? "-" : ESCAPER.escape(caller.name()),
                  TIME.format(received),
                  ESCAPER.escape(exchange.getRequestMethod().toString()),
                  ESCAPER.escape(withoutSecrets(exchange)),
                  ESCAPER.escape(exchange.getProtocol().toString()),
                  exchange.getStatusCode(),
                  bytes > 0 ? bytes : "-");
      ALL.trace(line);
      if (hasCredentials) {
        WITH_CREDENTIALS.trace(line);
      }
    }
  }

  private static String withoutSecrets(HttpServerExchange exchange) {
    String query = exchange.getQueryString();
    return query.isEmpty()
        ? Request.pathOf(exchange)
        : Splitter.on('&')
            .splitToStream(query)
            .map(AccessLog::masked)
            .collect(Collectors.joining("&", Request.pathOf(exchange) + "?", ""));
  }

  private static String masked(String parameter) {
    String name = parameter.substring(0, Math.max(0, parameter.indexOf('=')));
    if (SHOWN_PARAMETERS.contains(name)) {
      return parameter;
    }
    return name.matches("[A-Za-z_]{1,20}") ? name + "=***" : "***";
  }
}
