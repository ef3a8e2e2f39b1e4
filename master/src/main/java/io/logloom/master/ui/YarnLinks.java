package io.logloom.master.ui;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.net.HttpURLConnection.HTTP_MOVED_TEMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import java.net.URLEncoder;

/**
 * Leads the links that YARN builds from {@code yarn.log.server.url} to the container's page.
 *
 * <p>They are public, and look nothing up. A browser that comes from another site leaves out the
 * session's cookie, which it sends again with the page's own requests.
 */
final class YarnLinks {
  /** The entity is only a title, and an owner that a link names proves nothing. */
  private static final String CONTAINER = "/{node}/{container}/{entity}/{owner}";

  private YarnLinks() {}

  static void addRoutes(Router router) {
    router.get("/yarn/logs" + CONTAINER, PUBLIC, request -> redirect(request, ""));
    // With Timeline Service v2, a container's report has this form.
    router.get(
        "/yarn/logs/applicationhistory/logs" + CONTAINER, PUBLIC, request -> redirect(request, ""));
    router.get(
        "/yarn/logs" + CONTAINER + "/{file}",
        PUBLIC,
        request -> redirect(request, "&file=" + encode(request.path("file"))));
  }

  private static Response redirect(Request request, String file) {
    // Relative, for a proxy that adds a prefix. A browser counts empty segments too.
    String root = "../".repeat(CharMatcher.is('/').countIn(request.rawPath()) - 1);
    // YARN's "start" counts bytes, which are not stored. A negative one counts from the end.
    boolean fromStart = request.optional("start").filter("0"::equals).isPresent();
    String page = "container?id=" + encode(request.path("container")) + file;
    return new Response.Whole(HTTP_MOVED_TEMP, Response.TEXT, new byte[0])
        .withHeader("Location", root + page + (fromStart ? "&from=start" : ""));
  }

  private static String encode(String value) {
    return URLEncoder.encode(value, UTF_8);
  }
}
