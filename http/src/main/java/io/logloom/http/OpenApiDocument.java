package io.logloom.http;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.logloom.core.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Describes routes in OpenAPI 3.1, from their declarations. */
public final class OpenApiDocument {
  private final ObjectNode document;
  private final JsonSchemas schemas;

  private OpenApiDocument(ObjectNode document) {
    this.document = document;
    this.schemas = new JsonSchemas(document.withObject("/components/schemas"));
  }

  /** {@code head} is the JSON of the members that do not depend on the routes. */
  public static JsonNode of(String head, Router router) throws IOException {
    OpenApiDocument whole = new OpenApiDocument(Json.MAPPER.readValue(head, ObjectNode.class));
    Set<Route.Tag> tags = new LinkedHashSet<>();
    for (Route route : router.routes()) {
      if (route.tag != null) {
        tags.add(route.tag);
        whole.add(route, route.tag);
      }
    }
    return whole.document.set("tags", Json.MAPPER.valueToTree(tags));
  }

  private void add(Route route, Route.Tag tag) throws IOException {
    String right = "Right: " + route.rule().description() + ".";
    ObjectNode operation =
        document
            .withObjectProperty("paths")
            .withObjectProperty(route.path)
            .putObject(route.method.toLowerCase(Locale.ROOT))
            .put("operationId", route.id)
            .put("summary", route.summary)
            .put("description", (route.description + " " + right).strip());
    operation.putArray("tags").add(tag.name());
    if (route.deprecated) {
      operation.put("deprecated", true);
    }
    if (route.rule().equals(AccessRule.PUBLIC)) {
      operation.putArray("security");
    }
    addParameters(route, operation);
    if (route.body != null) {
      describe(route.body, "The request.", operation.putObject("requestBody"));
    }
    describe(route.answer, "The answer.", operation.putObject("responses").putObject("200"));
    ObjectNode failure = operation.withObject("/responses/default");
    if (route.failure.equals(ErrorBody.PAYLOAD)) {
      failure.put("$ref", "#/components/responses/Error");
      failure = document.withObject("/components/responses/Error");
    }
    describe(route.failure, "A failure.", failure);
  }

  private static void addParameters(Route route, ObjectNode operation) {
    Set<String> placeholders = route.template.getParameterNames();
    Map<String, Parameter> all = new LinkedHashMap<>();
    placeholders.stream()
        .sorted(comparingInt(name -> route.path.indexOf("{" + name + "}")))
        .forEach(name -> all.put(name, Parameter.text(name)));
    route.parameters.forEach(parameter -> all.put(parameter.name(), parameter));
    for (Parameter parameter : all.values()) {
      boolean inPath = placeholders.contains(parameter.name());
      ObjectNode node = operation.withArrayProperty("parameters").addObject();
      node.put("name", parameter.name()).put("in", inPath ? "path" : "query");
      (inPath ? parameter.required() : parameter).members().forEach(node::putPOJO);
      node.putPOJO("schema", parameter.schema());
    }
  }

  private void describe(Payload payload, String fallback, ObjectNode node) throws IOException {
    node.put("description", payload.description().isEmpty() ? fallback : payload.description());
    for (String mediaType : payload.types().keySet()) {
      node.withObjectProperty("content")
          .putObject(mediaType)
          .set("schema", schemas.ofBody(payload.types().get(mediaType)));
    }
  }
}
