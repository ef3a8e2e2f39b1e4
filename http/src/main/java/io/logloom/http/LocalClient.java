package io.logloom.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.undertow.server.HttpServerExchange;
import io.undertow.util.Methods;
import io.undertow.util.URLUtils;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Lets a server call its own routes, with every right. Such a request has no connection, passes no
 * guard, takes no slot, and is not in the access log. Safe for many threads.
 */
public final class LocalClient {
  private final Router router;

  public LocalClient(Router router) {
    this.router = router;
  }

  /** Writes the answer's body, and throws what the handler throws. */
  public void get(String path, String query, OutputStream out) throws Exception {
    HttpServerExchange exchange =
        new HttpServerExchange(null).setRequestMethod(Methods.GET).setRequestURI(path);
    URLUtils.parseQueryString(query, exchange, UTF_8.name(), true, Integer.MAX_VALUE);
    Router.Match match = router.match(exchange);
    Request request =
        new Request(exchange, match.parameters(), InputStream.nullInputStream(), Caller.UNCHECKED);
    Response response = match.route().handler.handle(request);
    while (response instanceof Response.WithHeader header) {
      response = header.answer();
    }
    if (response instanceof Response.Streamed streamed) {
      streamed.body().writeTo(out);
    } else {
      out.write(((Response.Whole) response).body());
    }
  }
}
