package io.logloom.master.api.openapi;

import static io.logloom.http.AccessRule.SIGNED_IN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import io.logloom.core.Json;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Serves the OpenAPI description, and the list of routes that it is checked against. */
public final class OpenApi {
  private static final List<String> PARTS =
      List.of(
          "common",
          "reading",
          "programs",
          "operations",
          "cdap-logs",
          "services",
          "metrics",
          "why",
          "alerts",
          "pipelines",
          "files",
          "collector",
          "redaction",
          "access",
          "sessions");

  private OpenApi() {}

  public static void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.API);
    api.get("/v3", SIGNED_IN, request -> Response.json(Map.of("routes", router.routes())))
        .about("listRoutes", "Every route that this server has");
    api.get("/v3/openapi.json", SIGNED_IN, request -> Response.json(description()))
        .about("describeApi", "This description");
  }

  /** Objects of the same name are joined, and arrays appended. */
  private static JsonNode description() throws IOException {
    ObjectNode whole = Json.MAPPER.createObjectNode();
    Yaml yaml = new Yaml(new SafeConstructor(new LoaderOptions()));
    for (String part : PARTS) {
      Object content =
          yaml.load(
              Resources.toString(Resources.getResource(OpenApi.class, part + ".yaml"), UTF_8));
      Json.MAPPER.updateValue(whole, content);
    }
    return whole;
  }
}
