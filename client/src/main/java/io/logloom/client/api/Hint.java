package io.logloom.client.api;

import org.jspecify.annotations.Nullable;

/**
 * Says that a request may not ask what its author meant. Unlike a notice, it does not mean that
 * anything is missing from the answer.
 *
 * @param hint a sentence
 * @param query the whole query, written so that it is read the other way
 */
public record Hint(String hint, @Nullable String query) {
  public Hint(String hint) {
    this(hint, null);
  }
}
