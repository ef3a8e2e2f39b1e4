package io.logloom.it.api;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Compares JSON with the schemas of an OpenAPI description. Unlike a validator, it objects to a
 * member that is not described, which is how a description falls behind.
 */
record Schemas(JsonNode description) {
  JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? description.at(node.path("$ref").asText().substring(1)) : node;
  }

  /** Sentences that say what to change. */
  Stream<String> mismatches(JsonNode value, JsonNode reference, String place) {
    JsonNode schema = resolve(reference);
    if (schema.has("anyOf")) {
      return schema
          .path("anyOf")
          .valueStream()
          .map(choice -> mismatches(value, choice, place).toList())
          .min(comparingInt(List::size))
          .orElseThrow()
          .stream();
    }
    if (schema.isEmpty()) {
      return Stream.empty();
    }
    if (!hasType(value, schema.path("type"))
        || (schema.has("enum") && schema.path("enum").valueStream().noneMatch(value::equals))) {
      return Stream.of("%s is %s; its schema is %s".formatted(place, value, schema));
    }
    return value.isObject()
        ? memberMismatches(value, schema, place)
        : value.valueStream().flatMap(item -> mismatches(item, schema.path("items"), place + "[]"));
  }

  private Stream<String> memberMismatches(JsonNode object, JsonNode schema, String place) {
    Stream<String> absent =
        schema
            .path("required")
            .valueStream()
            .filter(name -> !object.has(name.asText()))
            .map(name -> "%s lacks %s; make that @Nullable".formatted(place, name));
    Stream<String> present =
        object
            .propertyStream()
            .flatMap(
                member -> {
                  String name = member.getKey();
                  JsonNode own = schema.path("properties").path(name);
                  JsonNode described =
                      own.isMissingNode() ? schema.path("additionalProperties") : own;
                  return described.isMissingNode()
                      ? Stream.of(
                          "%s has the %3$s %2$s, which its record lacks"
                              .formatted(place, name, typeOf(member.getValue())))
                      : mismatches(member.getValue(), described, place + "." + name);
                });
    return Stream.concat(absent, present);
  }

  private static boolean hasType(JsonNode value, JsonNode types) {
    return (types.isArray() ? types.valueStream() : Stream.of(types))
        .map(JsonNode::asText)
        .anyMatch(
            type -> type.equals(typeOf(value)) || (type.equals("number") && value.isNumber()));
  }

  private static String typeOf(JsonNode value) {
    return value.isIntegralNumber()
        ? "integer"
        : value.getNodeType().name().toLowerCase(Locale.ROOT);
  }
}
