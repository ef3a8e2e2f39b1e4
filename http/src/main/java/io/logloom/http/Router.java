package io.logloom.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The API's routes, such as <code>/v3/runs/{run}</code>. The first that matches answers. Add them
 * all before the server starts.
 */
public final class Router {
  private static final Splitter SEGMENTS = Splitter.on('/').omitEmptyStrings();

  private final List<Route> routes;
  private final Guard guard;
  private final Route.@Nullable Tag tag;

  /** Decides who may call a route. It refuses by throwing {@link ApiException}. */
  public interface Guard {
    Guard OPEN = (route, request) -> Caller.UNCHECKED;

    Caller admit(Route route, Request request) throws IOException;

    /** The ways to sign in, for {@code WWW-Authenticate}. */
    default List<String> challenges() {
      return List.of();
    }

    /** The same guard, which tells the listener of each request that it refuses. */
    default Guard onRefusal(RefusalListener listener) {
      Guard guard = this;
      return new Guard() {
        @Override
        public Caller admit(Route route, Request request) throws IOException {
          try {
            return guard.admit(route, request);
          } catch (ApiException e) {
            listener.refused(route, request, e);
            throw e;
          }
        }

        @Override
        public List<String> challenges() {
          return guard.challenges();
        }
      };
    }
  }

  /** Hears of a request that a guard has refused. */
  public interface RefusalListener {
    void refused(Route route, Request request, ApiException refusal);
  }

  public Router(Guard guard) {
    this(guard, new ArrayList<>(), null);
  }

  private Router(Guard guard, List<Route> routes, Route.@Nullable Tag tag) {
    this.guard = guard;
    this.routes = routes;
    this.tag = tag;
  }

  /** Adds to the same routes. The OpenAPI document has only those that are added under a tag. */
  public Router tagged(Route.Tag section) {
    return new Router(guard, routes, section);
  }

  /** Answers one route, on one of the server's threads. */
  @FunctionalInterface
  public interface Handler {
    Response handle(Request request) throws Exception;
  }

  /** Writes failures as another's protocol wants them. */
  @FunctionalInterface
  public interface ErrorFormat {
    /** {@code contentType} is the request's, or empty. */
    Response.Whole of(String contentType, ApiException failure) throws IOException;
  }

  private static Optional<Map<String, String>> match(List<String> pattern, List<String> path) {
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

  public Route get(String path, AccessRule rule, Handler handler) {
    return add("GET", path, rule, handler);
  }

  public Route post(String path, AccessRule rule, Handler handler) {
    return add("POST", path, rule, handler);
  }

  public Route put(String path, AccessRule rule, Handler handler) {
    return add("PUT", path, rule, handler);
  }

  public Route delete(String path, AccessRule rule, Handler handler) {
    return add("DELETE", path, rule, handler);
  }

  private Route add(String method, String path, AccessRule rule, Handler handler) {
    requireNonNull(rule, () -> method + " " + path + " has no access rule");
    Route route = new Route(method, path, rule, handler, tag);
    routes.add(route);
    return route;
  }

  ErrorFormat errorFormat(HttpExchange exchange) {
    String path = exchange.getRequestURI().getPath();
    return routes.stream()
        .filter(route -> route.path.equals(path))
        .map(route -> route.errorFormat)
        .findFirst()
        .orElse(ErrorBody::response);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  /** Hears of a request that the guard has let in, and may delay or refuse its handler. */
  interface BeforeHandler {
    void run(Route route, Request request) throws InterruptedException;
  }

  Response route(HttpExchange exchange, BeforeHandler before) throws Exception {
    String rawPath = exchange.getRequestURI().getRawPath();
    // Split before decoding, so that an escaped slash stays in its segment.
    List<String> path = SEGMENTS.splitToStream(rawPath).map(Router::decodeSegment).toList();
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      Optional<Map<String, String>> parameters = match(SEGMENTS.splitToList(route.path), path);
      if (parameters.isPresent()) {
        if (route.method.equals(exchange.getRequestMethod())) {
          Request anonymous = new Request(exchange, parameters.get(), Caller.NOBODY);
          Caller caller = guard.admit(route, anonymous);
          Request request = new Request(exchange, parameters.get(), caller);
          before.run(route, request);
          Response response = route.handler.handle(request);
          return watched(
              response,
              () -> {
                if (!guard.admit(route, anonymous).grants().containsAll(caller.grants())) {
                  throw caller.lacks("that it had");
                }
              });
        }
        allowed.add(route.method);
      }
    }
    if (allowed.isEmpty()) {
      throw new ApiException(ErrorCode.NOT_FOUND, "There is nothing at " + rawPath);
    }
    String methods = String.join(", ", allowed);
    exchange.getResponseHeaders().set("Allow", methods);
    throw new ApiException(ErrorCode.METHOD_NOT_ALLOWED, rawPath + " takes only " + methods);
  }

  List<String> challenges() {
    return guard.challenges();
  }

  private static Response watched(Response response, WatchedStream.Check check) {
    if (response instanceof Response.WithHeader header) {
      return watched(header.answer(), check).withHeader(header.name(), header.value());
    }
    return response instanceof Response.Streamed streamed
        ? Response.stream(
            streamed.contentType(), out -> streamed.body().writeTo(new WatchedStream(out, check)))
        : response;
  }

  /** A plus stands for a space only in a query. */
  private static String decodeSegment(String segment) {
    return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
  }
}
