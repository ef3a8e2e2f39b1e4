package io.logloom.client;

import org.jspecify.annotations.Nullable;

/**
 * Says that a request may not ask what was meant. Unlike a notice, it does not mean that anything
 * is missing from the answer.
 *
 * @param query the whole query, written so that it is read the other way
 */
public record Hint(String text, @Nullable String query) {
  public static Hint of(io.logloom.client.api.Hint sent) {
    return new Hint(sent.hint(), sent.query());
  }

  /** From a line among the events. */
  public static Hint of(JsonObject line) {
    return of(line.as(io.logloom.client.api.Hint.class));
  }

  @Override
  public String toString() {
    return query == null
        ? text
        : text + (text.endsWith("?") ? " Try: " : "; otherwise try: ") + query;
  }
}
