package io.logloom.core.ingest;

import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The sources that a partition has stored, which are too many to hold in memory. */
public interface SourceLookup {
  SourceLookup NONE = (key, usable) -> null;

  /** The latest stored state of a source that is {@code usable}; null if there is none. */
  @Nullable SeenSource find(long key, Predicate<SeenSource> usable) throws IOException;
}
