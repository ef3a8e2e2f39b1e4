package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. */
public final class Query {
  private final StringJoiner encoded = new StringJoiner("&", "?", "").setEmptyValue("");

  /** Adds a parameter, unless its value is null. A name may be added again. */
  public Query add(String name, @Nullable Object value) {
    if (value != null) {
      encoded.add(name + "=" + URLEncoder.encode(value.toString(), UTF_8));
    }
    return this;
  }

  public Query addAll(String name, List<String> values) {
    values.forEach(value -> add(name, value));
    return this;
  }

  /** A name as one part of a path. */
  public static String segment(String name) {
    if (name.isEmpty()) {
      throw LogloomException.badInput("Expected a name or an id, but it is empty");
    }
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  @Override
  public String toString() {
    return encoded.toString();
  }
}
