package io.logloom.master.ui;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.net.HttpURLConnection.HTTP_MOVED_PERM;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the UI's pages and their files. */
public final class WebUi {
  /** One segment each, so that relative links also work behind a proxy that adds a prefix. */
  private static final List<String> PAGES =
      List.of(
          "/",
          "/jobs",
          "/job",
          "/container",
          "/diff",
          "/applications",
          "/dashboard",
          "/why",
          "/alerts",
          "/cluster",
          "/levels",
          "/storage");

  /** Trusted Types make the browser refuse to parse any string as HTML, so logs stay text. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final Pattern FILE = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private WebUi() {}

  public static void addRoutes(Router router) throws IOException {
    // Browsers keep the files for good; each start of a master names them anew, for upgrades.
    String edition = Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
    String html = new String(read("index.html"), UTF_8).replace("EDITION", edition);
    Response shell =
        Response.bytes("text/html; charset=utf-8", html.getBytes(UTF_8))
            .withHeader("Content-Security-Policy", POLICY)
            .withHeader("Cache-Control", "no-cache");
    PAGES.forEach(
        page ->
            router.get(
                page,
                PUBLIC,
                request -> hasSlashAfter(page, request) ? redirect(page, request) : shell));
    YarnLinks.addRoutes(router);
    router.get("/ui/{edition}/{file}", PUBLIC, request -> file(request.path("file")));
    router.get(
        "/ui/{edition}/{folder}/{file}",
        PUBLIC,
        request -> file(request.path("folder") + "/" + request.path("file")));
  }

  /** The router passes over it, but a browser would look for the page's files below it. */
  private static boolean hasSlashAfter(String page, Request request) {
    return !page.equals("/") && request.rawPath().endsWith("/");
  }

  private static Response redirect(String page, Request request) {
    String query = request.rawQuery();
    return new Response.Whole(HTTP_MOVED_PERM, Response.TEXT, new byte[0])
        .withHeader("Location", ".." + page + (query.isEmpty() ? "" : "?" + query));
  }

  private static Response file(String name) throws IOException {
    Matcher file = FILE.matcher(name);
    if (!file.matches()) {
      throw missing(name);
    }
    return Response.bytes(TYPES.get(file.group(1)) + "; charset=utf-8", read(name))
        .withHeader("Cache-Control", "max-age=31536000, immutable");
  }

  private static byte[] read(String name) throws IOException {
    try (InputStream in = WebUi.class.getResourceAsStream(name)) {
      if (in == null) {
        throw missing(name);
      }
      return in.readAllBytes();
    }
  }

  private static ApiException missing(String name) {
    return ApiException.notFound("The web UI has no file " + name);
  }
}
