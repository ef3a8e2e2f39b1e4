package io.logloom.http;

import com.google.common.collect.ImmutableListMultimap;
import io.logloom.core.Json;
import java.lang.reflect.Type;
import java.util.Map;

/**
 * Describes the body of a request or of an answer.
 *
 * @param types for each media type, the Java types whose JSON it can hold. {@code Object} is any
 *     JSON object, {@code String} is text, and {@code byte[]} is anything
 */
public record Payload(String description, ImmutableListMultimap<String, Type> types) {
  public static final Payload TEXT = of("text/plain", String.class);
  public static final Payload YAML = of("application/yaml", String.class);
  public static final Payload ZIP = of("application/zip", byte[].class);

  public static Payload json(Type... alternatives) {
    return of(Response.JSON, alternatives);
  }

  public static Payload of(String mediaType, Type... alternatives) {
    return new Payload("", ImmutableListMultimap.of()).or(mediaType, alternatives);
  }

  /** The type of a JSON object with any keys. */
  public static Type mapOf(Class<?> values) {
    return Json.MAPPER.getTypeFactory().constructMapType(Map.class, String.class, values);
  }

  public Payload or(String mediaType, Type... alternatives) {
    var all = ImmutableListMultimap.<String, Type>builder().putAll(types);
    return new Payload(description, all.putAll(mediaType, alternatives).build());
  }

  public Payload about(String text) {
    return new Payload(text, types);
  }
}
