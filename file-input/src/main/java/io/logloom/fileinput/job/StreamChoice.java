package io.logloom.fileinput.job;

import org.jspecify.annotations.Nullable;

/** The parts of its stream that a container has named itself. They are a user's text. */
public record StreamChoice(
    @Nullable String namespace, @Nullable String application, @Nullable String program) {
  public static final StreamChoice NONE = new StreamChoice(null, null, null);
}
