package io.logloom.it.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares the OpenAPI description with a sandbox, which has the collector's routes too. */
final class OpenApiIT {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  /** By method and path, as in {@code GET /v3/status}. */
  private static final Map<String, JsonNode> OPERATIONS = new TreeMap<>();

  private static RunningSandbox sandbox;
  private static Rest rest;
  private static JsonNode description;

  @BeforeAll
  static void start() {
    sandbox = RunningSandbox.start(Product.newDirectory("openapi-"));
    rest = new Rest(sandbox.url());
    description = rest.get("/v3/openapi.json").json();
    for (var path : description.path("paths").properties()) {
      for (var method : path.getValue().properties()) {
        OPERATIONS.put(
            method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue());
      }
    }
    sandbox.logloom().succeed("flush");
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void everyRouteIsDescribedAndNothingElseIs() {
    Set<String> routes = new TreeSet<>();
    rest.get("/v3").json().path("routes").forEach(route -> routes.add(route.asText()));
    List<String> toDo = new ArrayList<>();

    Sets.difference(routes, OPERATIONS.keySet()).stream()
        .filter(route -> !isWebUi(route))
        .forEach(route -> toDo.add("Declare " + route + " under a tag"));
    Sets.difference(OPERATIONS.keySet(), routes)
        .forEach(route -> toDo.add("Remove " + route + ", which is no route"));

    assertNothing(toDo);
  }

  @Test
  void theDescriptionHoldsTogether() {
    assertThat(description.findValuesAsText("operationId"))
        .hasSize(OPERATIONS.size())
        .doesNotContain("")
        .doesNotHaveDuplicates();
    assertThat(OPERATIONS.get("GET /v3/search").path("description").asText())
        .isEqualTo("Right: read on anything.");
    assertThat(description.findValuesAsText("$ref"))
        .allSatisfy(
            reference ->
                assertThat(description.at(reference.substring(1))).as(reference).isNotEmpty());
    OPERATIONS.forEach(
        (route, operation) ->
            assertThat(parameters(operation))
                .filteredOn(parameter -> parameter.path("in").asText().equals("path"))
                .map(parameter -> parameter.path("name").asText())
                .as("The path parameters of %s", route)
                .containsExactlyInAnyOrderElementsOf(placeholders(route)));
  }

  @Test
  void whatTheExamplesReadFitsItsSchema() {
    List<String> toDo = new ArrayList<>();
    List<String> compared = new ArrayList<>();
    for (var operation : OPERATIONS.entrySet()) {
      String route = operation.getKey();
      Optional<Rest.Reply> reply =
          route.startsWith("GET ")
              ? example(route, operation.getValue()).map(rest::get)
              : Optional.empty();
      // A new sandbox has no runs, restarts and the like.
      if (reply.isPresent() && reply.get().status() != 404) {
        assertThat(reply.get().status()).as("%s: %s", route, reply.get().body()).isEqualTo(200);
        toDo.addAll(mismatches(route, operation.getValue(), reply.get()));
        compared.add(route);
      }
    }

    assertNothing(toDo);
    assertThat(compared)
        .contains("GET /v3/status", "GET /v3/search", "GET /v3/system/services/{service}/logs");
  }

  private static List<String> mismatches(String route, JsonNode operation, Rest.Reply reply) {
    Schemas schemas = new Schemas(description);
    String type = reply.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
    JsonNode content = schemas.resolve(operation.at("/responses/200")).path("content").path(type);
    if (content.isMissingNode()) {
      return List.of("Add the content type " + type + " to " + route);
    }
    List<JsonNode> values =
        switch (type) {
          case "application/json" -> List.of(reply.json());
          case "application/x-ndjson" -> Outcome.parseLines(reply.body());
          default -> List.of();
        };
    return values.stream()
        .flatMap(value -> schemas.mismatches(value, content.path("schema"), route + ": answer"))
        .distinct()
        .toList();
  }

  /** The request that the examples make, if every required parameter has one. */
  private static Optional<String> example(String route, JsonNode operation) {
    String path = route.substring(route.indexOf('/'));
    StringJoiner query = new StringJoiner("&", "?", "");
    for (JsonNode parameter : parameters(operation)) {
      String name = parameter.path("name").asText();
      String value = Rest.encode(parameter.path("example").asText());
      if (value.isEmpty() && parameter.path("required").asBoolean()) {
        return Optional.empty();
      } else if (parameter.path("in").asText().equals("path")) {
        path = path.replace("{" + name + "}", value);
      } else if (!value.isEmpty()) {
        query.add(name + "=" + value);
      }
    }
    return Optional.of(path + query);
  }

  private static List<JsonNode> parameters(JsonNode operation) {
    return operation
        .path("parameters")
        .valueStream()
        .map(new Schemas(description)::resolve)
        .toList();
  }

  private static boolean isWebUi(String route) {
    return route.matches("GET /(ui|yarn/logs)/.*")
        || (route.matches("GET /[\\w.-]*")
            && rest.get(route.substring(route.indexOf('/')))
                .headers()
                .firstValue("Content-Type")
                .orElse("")
                .matches("text/html.*|image/.*"));
  }

  private static List<String> placeholders(String route) {
    return PLACEHOLDER.matcher(route).results().map(match -> match.group(1)).toList();
  }

  private static void assertNothing(List<String> toDo) {
    assertThat(toDo)
        .withFailMessage("Change the declarations:%n%s", String.join("\n", toDo))
        .isEmpty();
  }
}
