package io.logloom.runnables.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The API's routes, such as <code>/v3/runs/{run}</code>. The first that matches answers. Add them
 * all before the server starts.
 */
public final class Router {
  private static final Splitter SEGMENTS = Splitter.on('/').omitEmptyStrings();

  private final List<Route> routes = new ArrayList<>();

  /** Answers one route, on one of the server's threads. */
  @FunctionalInterface
  public interface Handler {
    Response handle(Request request) throws Exception;
  }

  private record Route(String method, List<String> pattern, Handler handler) {
    Optional<Map<String, String>> match(List<String> path) {
      if (path.size() != pattern.size()) {
        return Optional.empty();
      }
      Map<String, String> parameters = new HashMap<>();
      for (int i = 0; i < path.size(); i++) {
        String expected = pattern.get(i);
        if (expected.startsWith("{")) {
          parameters.put(expected.substring(1, expected.length() - 1), path.get(i));
        } else if (!expected.equals(path.get(i))) {
          return Optional.empty();
        }
      }
      return Optional.of(parameters);
    }
  }

  /**
   * For a handler whose failures are fit to be shown: an {@link IllegalArgumentException} as a bad
   * request, and an {@link IOException} as something that is down.
   */
  public static Handler explained(Handler handler) {
    return request -> {
      try {
        return handler.handle(request);
      } catch (IllegalArgumentException e) {
        throw new ApiException(ErrorCode.BAD_REQUEST, String.valueOf(e.getMessage()), e);
      } catch (IOException e) {
        throw new ApiException(ErrorCode.UNAVAILABLE, String.valueOf(e.getMessage()), e);
      }
    };
  }

  public void get(String pattern, Handler handler) {
    add("GET", pattern, handler);
  }

  public void post(String pattern, Handler handler) {
    add("POST", pattern, handler);
  }

  public void add(String method, String pattern, Handler handler) {
    routes.add(new Route(method, SEGMENTS.splitToList(pattern), handler));
  }

  /** Each route as its method and pattern, such as {@code GET /v3/status}. */
  public List<String> routes() {
    return routes.stream()
        .map(route -> route.method() + " /" + String.join("/", route.pattern()))
        .toList();
  }

  Response route(HttpExchange exchange) throws Exception {
    String rawPath = exchange.getRequestURI().getRawPath();
    // Split before decoding, so that an escaped slash stays in its segment.
    List<String> path = SEGMENTS.splitToStream(rawPath).map(Router::decodeSegment).toList();
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      Optional<Map<String, String>> parameters = route.match(path);
      if (parameters.isPresent()) {
        if (route.method().equals(exchange.getRequestMethod())) {
          return route.handler().handle(new Request(exchange, parameters.get()));
        }
        allowed.add(route.method());
      }
    }
    if (allowed.isEmpty()) {
      throw new ApiException(ErrorCode.NOT_FOUND, "There is nothing at " + rawPath);
    }
    String methods = String.join(", ", allowed);
    exchange.getResponseHeaders().set("Allow", methods);
    throw new ApiException(ErrorCode.METHOD_NOT_ALLOWED, rawPath + " takes only " + methods);
  }

  /** A plus stands for a space only in a query. */
  private static String decodeSegment(String segment) {
    return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
  }
}
