package io.logloom.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.core.Json;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class OpenApiDocumentTest {
  private static final Router.Handler OK = request -> Response.text("OK");

  private final Router router = new Router(Router.Guard.OPEN);
  private final Router api = router.tagged(new Route.Tag("Trees", "About trees."));

  record Tree(
      StreamId stream,
      @JsonProperty("new") boolean isNew,
      @JsonPropertyDescription("Milliseconds.") long age,
      @Nullable String note,
      Caller.@Nullable Kind kind,
      Map<String, List<Tree>> branches) {}

  @Test
  void aRouteIsDescribedWithItsRightAndParameters() throws IOException {
    AccessRule rule = AccessRule.somewhere(Right.READ).or(AccessRule.everywhere(Right.OPERATE));
    api.put("/trees/{name}", rule, OK)
        .about("plant", "Plants a tree")
        .with(Parameter.integer("depth").orElse(2).about("In metres."))
        .accepts(Payload.YAML)
        .answers(Payload.TEXT.about("Its place."));

    assertThat(document().at("/paths/~1trees~1{name}/put"))
        .isEqualTo(
            Json.MAPPER.readTree(
                """
                {"operationId": "plant", "summary": "Plants a tree", "tags": ["Trees"],
                 "description": "Right: read on anything, or operate on everything.",
                 "parameters": [
                   {"name": "name", "in": "path", "required": true, "schema": {"type": "string"}},
                   {"name": "depth", "in": "query", "description": "In metres.",
                    "schema": {"type": "integer", "default": 2}}],
                 "requestBody": {"description": "The request.",
                   "content": {"application/yaml": {"schema": {"type": "string"}}}},
                 "responses": {
                   "200": {"description": "Its place.",
                     "content": {"text/plain": {"schema": {"type": "string"}}}},
                   "default": {"$ref": "#/components/responses/Error"}}}
                """));
  }

  @Test
  void aSchemaIsDerivedFromARecord() throws IOException {
    api.get("/trees", PUBLIC, OK).about("list", "The trees").answers(Tree[].class);

    assertThat(document().at("/components/schemas/OpenApiDocumentTest.Tree"))
        .isEqualTo(
            Json.MAPPER.readTree(
                """
                {"type": "object", "required": ["stream", "new", "age", "branches"],
                 "properties": {
                   "stream": {"type": "string"},
                   "new": {"type": "boolean"},
                   "age": {"type": "integer", "format": "int64", "description": "Milliseconds."},
                   "note": {"type": ["string", "null"]},
                   "kind": {"anyOf": [
                     {"type": "string", "enum": ["NOBODY", "PERSON", "DELEGATE", "SERVICE"]},
                     {"type": "null"}]},
                   "branches": {"type": "object", "additionalProperties": {"type": "array",
                     "items": {"$ref": "#/components/schemas/OpenApiDocumentTest.Tree"}}}}}
                """));
  }

  @Test
  void aPublicRouteNeedsNoCredentialAndAnUntaggedOneIsLeftOut() throws IOException {
    api.get("/ping", PUBLIC, OK).about("ping", "Answers");
    router.get("/page", PUBLIC, OK);

    assertThat(document().path("paths").fieldNames()).toIterable().containsExactly("/ping");
    assertThat(document().at("/paths/~1ping/get/security")).hasToString("[]");
  }

  @Test
  void aRouteWithoutARightCannotBeDeclared() {
    assertThatThrownBy(() -> api.get("/trees", null, OK))
        .hasMessage("GET /trees has no access rule");
  }

  private JsonNode document() throws IOException {
    return Json.MAPPER.readTree(Json.MAPPER.writeValueAsBytes(OpenApiDocument.of("{}", router)));
  }
}
