package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/**
 * Says that a request may not ask what its author meant. Unlike a notice, it does not mean that
 * anything is missing from the answer.
 */
public record Hint(
    String hint,
    @JsonPropertyDescription("The whole query, written so that it is read the other way.") @Nullable
        String query) {
  public Hint(String hint) {
    this(hint, null);
  }

  @Override
  public String toString() {
    return query == null
        ? hint
        : hint + (hint.endsWith("?") ? " Try: " : "; otherwise try: ") + query;
  }
}
