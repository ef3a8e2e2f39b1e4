package io.logloom.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import io.undertow.server.HttpServerExchange;
import io.undertow.util.Headers;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The API's routes, such as <code>/v3/runs/{run}</code>. The first that matches answers. Add them
 * all before the server starts.
 */
public final class Router {
  private static final CharMatcher SLASH = CharMatcher.is('/');

  private final List<Route> routes;
  private final Guard guard;
  private final Route.@Nullable Tag tag;
  private final boolean explains;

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
    this(guard, new ArrayList<>(), null, false);
  }

  private Router(Guard guard, List<Route> routes, Route.@Nullable Tag tag, boolean explains) {
    this.guard = guard;
    this.routes = routes;
    this.tag = tag;
    this.explains = explains;
  }

  /** Adds to the same routes. The OpenAPI document has only those that are added under a tag. */
  public Router tagged(Route.Tag section) {
    return new Router(guard, routes, section, explains);
  }

  /**
   * Adds routes whose handlers' failures are fit to be shown: an {@link IllegalArgumentException}
   * as a bad request, and an {@link IOException} as something that is down.
   */
  public Router explained() {
    return new Router(guard, routes, tag, true);
  }

  /** Answers one route, on one of the server's threads. */
  @FunctionalInterface
  public interface Handler {
    Response handle(Request request) throws Exception;
  }

  /** A handler whose answer is the JSON of a record. */
  @FunctionalInterface
  public interface JsonHandler<T> {
    T handle(Request request) throws Exception;
  }

  /** Writes failures as another's protocol wants them. */
  @FunctionalInterface
  public interface ErrorFormat {
    /** {@code contentType} is the request's, or empty. */
    Response.Whole of(String contentType, ApiException failure) throws IOException;
  }

  /** A route, and the values of its placeholders. */
  record Match(Route route, Map<String, String> parameters) {}

  public Route get(String path, AccessRule rule, Handler handler) {
    return add("GET", path, rule, handler);
  }

  public <T> Route get(String path, AccessRule rule, Class<T> answer, JsonHandler<T> handler) {
    return get(path, rule, request -> Response.json(handler.handle(request))).answers(answer);
  }

  public Route post(String path, AccessRule rule, Handler handler) {
    return add("POST", path, rule, handler);
  }

  public <T> Route post(String path, AccessRule rule, Class<T> answer, JsonHandler<T> handler) {
    return post(path, rule, request -> Response.json(handler.handle(request))).answers(answer);
  }

  public Route put(String path, AccessRule rule, Handler handler) {
    return add("PUT", path, rule, handler);
  }

  public <T> Route put(String path, AccessRule rule, Class<T> answer, JsonHandler<T> handler) {
    return put(path, rule, request -> Response.json(handler.handle(request))).answers(answer);
  }

  public <T> Route delete(String path, AccessRule rule, Class<T> answer, JsonHandler<T> handler) {
    return add("DELETE", path, rule, request -> Response.json(handler.handle(request)))
        .answers(answer);
  }

  private Route add(String method, String path, AccessRule rule, Handler handler) {
    requireNonNull(rule, () -> method + " " + path + " has no access rule");
    Route route = new Route(method, path, rule, explains ? explaining(handler) : handler, tag);
    routes.add(route);
    return route;
  }

  private static Handler explaining(Handler handler) {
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

  ErrorFormat errorFormat(HttpServerExchange exchange) {
    String path = normalPath(exchange);
    return routes.stream()
        .filter(route -> route.path.equals(path))
        .map(route -> route.errorFormat)
        .findFirst()
        .orElse(ErrorBody::response);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  Guard guard() {
    return guard;
  }

  /** Throws {@link ApiException} if no route has this method and path. */
  Match match(HttpServerExchange exchange) {
    String path = normalPath(exchange);
    List<String> allowed = new ArrayList<>();
    Map<String, String> parameters = new HashMap<>();
    for (Route route : routes) {
      if (route.template.matches(path, parameters)) {
        if (route.method.equals(exchange.getRequestMethod().toString())) {
          parameters.replaceAll((name, segment) -> decodeSegment(segment));
          return new Match(route, parameters);
        }
        allowed.add(route.method);
        parameters.clear();
      }
    }
    String rawPath = Request.pathOf(exchange);
    if (allowed.isEmpty()) {
      throw ApiException.notFound("There is nothing at " + rawPath);
    }
    String methods = String.join(", ", allowed);
    exchange.getResponseHeaders().put(Headers.ALLOW, methods);
    throw new ApiException(ErrorCode.METHOD_NOT_ALLOWED, rawPath + " takes only " + methods);
  }

  /** Without empty segments. It is not decoded, so that an escaped slash stays in its segment. */
  private static String normalPath(HttpServerExchange exchange) {
    return "/" + SLASH.trimAndCollapseFrom(Request.pathOf(exchange), '/');
  }

  /** A plus stands for a space only in a query. */
  private static String decodeSegment(String segment) {
    return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
  }
}
