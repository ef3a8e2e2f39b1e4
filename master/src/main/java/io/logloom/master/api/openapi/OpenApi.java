package io.logloom.master.api.openapi;

import static io.logloom.http.AccessRule.SIGNED_IN;

import io.logloom.http.OpenApiDocument;
import io.logloom.http.Response;
import io.logloom.http.Route;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import java.util.List;

/** Serves the OpenAPI document, and the list of routes. */
public final class OpenApi {
  private static final String HEAD =
      """
      {
        "openapi": "3.1.0",
        "info": {
          "title": "Logloom",
          "version": "3",
          "description": "The master's HTTP API. Times are ISO 8601 in UTC unless a route of CDAP's says otherwise. An answer's notices say what it is missing. A member that can be null can also be absent.",
          "license": {"name": "Apache 2.0", "identifier": "Apache-2.0"}
        },
        "servers": [{"url": "/"}],
        "security": [{"token": []}, {"ticket": []}],
        "components": {
          "securitySchemes": {
            "token": {"type": "http", "scheme": "bearer"},
            "ticket": {"type": "http", "scheme": "negotiate"}
          }
        }
      }
      """;

  private record Routes(List<String> routes) {}

  private OpenApi() {}

  public static void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.API);
    api.get("/v3", SIGNED_IN, Routes.class, request -> list(router))
        .about("listRoutes", "Every route that this server has");
    api.get(
            "/v3/openapi.json",
            SIGNED_IN,
            request -> Response.json(OpenApiDocument.of(HEAD, router)))
        .about("describeApi", "This description");
  }

  private static Routes list(Router router) {
    return new Routes(router.routes().stream().map(Route::name).toList());
  }
}
