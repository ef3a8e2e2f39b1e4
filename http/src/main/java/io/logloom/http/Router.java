package io.logloom.http;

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
  private final Map<List<String>, ErrorFormat> errorFormats = new HashMap<>();
  private final Guard guard;

  /** Decides who may call a route. It refuses by throwing {@link ApiException}. */
  public interface Guard {
    Guard OPEN = (route, request) -> Caller.UNCHECKED;

    /** {@code route} is as in {@link Router#routes}. */
    Caller admit(String route, Request request) throws IOException;

    /** The ways to sign in, for {@code WWW-Authenticate}. */
    default List<String> challenges() {
      return List.of();
    }

    /** The same guard, which tells the listener of each request that it refuses. */
    default Guard onRefusal(RefusalListener listener) {
      Guard guard = this;
      return new Guard() {
        @Override
        public Caller admit(String route, Request request) throws IOException {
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
    void refused(String route, Request request, ApiException refusal);
  }

  public Router(Guard guard) {
    this.guard = guard;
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
    Response.Whole of(String contentType, ErrorCode code, String message) throws IOException;
  }

  private record Route(String method, List<String> pattern, Handler handler) {
    String name() {
      return method + " /" + String.join("/", pattern);
    }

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

  /** For every failure at this path, also those that come before its handler. */
  public void errorsAt(String path, ErrorFormat format) {
    errorFormats.put(SEGMENTS.splitToList(path), format);
  }

  Optional<ErrorFormat> errorFormat(HttpExchange exchange) {
    return Optional.ofNullable(
        errorFormats.get(SEGMENTS.splitToList(exchange.getRequestURI().getPath())));
  }

  /** Each route as its method and pattern, such as {@code GET /v3/status}. */
  public List<String> routes() {
    return routes.stream().map(Route::name).toList();
  }

  /** Hears of a request that the guard has let in, and may delay or refuse its handler. */
  interface BeforeHandler {
    void run(String route, Request request) throws InterruptedException;
  }

  Response route(HttpExchange exchange, BeforeHandler before) throws Exception {
    String rawPath = exchange.getRequestURI().getRawPath();
    // Split before decoding, so that an escaped slash stays in its segment.
    List<String> path = SEGMENTS.splitToStream(rawPath).map(Router::decodeSegment).toList();
    List<String> allowed = new ArrayList<>();
    for (Route route : routes) {
      Optional<Map<String, String>> parameters = route.match(path);
      if (parameters.isPresent()) {
        if (route.method().equals(exchange.getRequestMethod())) {
          Request anonymous = new Request(exchange, parameters.get(), Caller.NOBODY);
          Caller caller = guard.admit(route.name(), anonymous);
          Request request = new Request(exchange, parameters.get(), caller);
          before.run(route.name(), request);
          Response response = route.handler().handle(request);
          return watched(
              response,
              () -> {
                if (!guard.admit(route.name(), anonymous).grants().containsAll(caller.grants())) {
                  throw caller.lacks("that it had");
                }
              });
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
