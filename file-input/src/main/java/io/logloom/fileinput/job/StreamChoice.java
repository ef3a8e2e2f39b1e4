package io.logloom.fileinput.job;

import io.logloom.record.StreamId;
import org.jspecify.annotations.Nullable;

/** The parts of its stream that a container has named itself. They are a user's text. */
public record StreamChoice(
    @Nullable String namespace, @Nullable String application, @Nullable String program) {
  public static final StreamChoice NONE = new StreamChoice(null, null, null);

  /** A name that is too long is none. The master would refuse it, and the logs would wait. */
  public StreamChoice {
    namespace = ifShort(namespace);
    application = ifShort(application);
    program = ifShort(program);
  }

  private static @Nullable String ifShort(@Nullable String name) {
    return name != null && name.length() <= StreamId.MAX_NAME_BYTES ? name : null;
  }
}
