package io.logloom.http;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;

/**
 * Describes a parameter: of the path if the route has a placeholder of that name, and else of the
 * query.
 *
 * @param members those of OpenAPI's parameter object
 * @param schema those of its JSON schema
 */
public record Parameter(String name, Map<String, Object> members, Map<String, Object> schema) {
  public static Parameter text(String name) {
    return new Parameter(name, Map.of(), Map.of("type", "string"));
  }

  public static Parameter integer(String name) {
    return text(name).schema("type", "integer");
  }

  public static Parameter int64(String name) {
    return integer(name).schema("format", "int64");
  }

  public static Parameter flag(String name) {
    return text(name).schema("type", "boolean").orElse(false);
  }

  public static Parameter repeated(String name) {
    return text(name).schema("type", "array").schema("items", Map.of("type", "string"));
  }

  public static Parameter choice(String name, String... values) {
    return text(name).schema("enum", List.of(values));
  }

  public Parameter required() {
    return member("required", true);
  }

  public Parameter orElse(Object fallback) {
    return schema("default", fallback);
  }

  public Parameter about(String description) {
    return member("description", description);
  }

  /** A value that works on a new sandbox. */
  public Parameter example(Object value) {
    return member("example", value);
  }

  private Parameter member(String key, Object value) {
    return new Parameter(name, plus(members, key, value), schema);
  }

  private Parameter schema(String key, Object value) {
    return new Parameter(name, members, plus(schema, key, value));
  }

  private static Map<String, Object> plus(Map<String, Object> map, String key, Object value) {
    return ImmutableMap.<String, Object>builder().putAll(map).put(key, value).buildKeepingLast();
  }
}
