package io.logloom.store.index;

import com.google.common.collect.ImmutableList;
import io.logloom.core.event.Part;
import java.io.IOException;
import java.util.BitSet;

/**
 * Tells which pages may have a word. It never leaves one out that has it. The words are those of
 * {@link Words#of}. Safe for many threads.
 */
public interface WordIndex {
  /** Whose words are indexed. Of an origin, that is its host. */
  ImmutableList<Part> PARTS =
      ImmutableList.of(
          Part.MESSAGE, Part.THROWABLE, Part.FIELDS, Part.LOGGER, Part.THREAD, Part.ORIGIN);

  /** The result is the caller's own. */
  BitSet pagesWithWord(Part part, String word) throws IOException;

  /** Of a piece of a word that has no digit, and that {@link NumberMasker} never masks. */
  BitSet pagesWithFragment(Part part, String fragment);

  /** About how much memory it takes. */
  long bytes();
}
