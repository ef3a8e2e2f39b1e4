package io.logloom.search.query;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.logloom.core.event.Part;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.Words;
import io.logloom.store.index.WordIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * What every text that passes a test has, in the terms of a {@link WordIndex}.
 *
 * @param fragments pieces of words, which a vocabulary shows although it masks numbers
 */
record RequiredWords(List<String> words, List<String> fragments) {
  static final RequiredWords NONE = new RequiredWords(List.of(), List.of());

  private static final Splitter LETTERS = Splitter.on(CharMatcher.inRange('0', '9'));

  /**
   * Of texts that have these folded literals, with anything between them. The first begins at a
   * word's start and the last ends at a word's end. Any other word at a literal's edge may be a
   * piece.
   */
  static RequiredWords of(List<String> literals) {
    List<String> words = new ArrayList<>();
    List<String> pieces = new ArrayList<>();
    for (int i = 0; i < literals.size(); i++) {
      int[] characters = literals.get(i).codePoints().toArray();
      int from = 0;
      int to = characters.length;
      while (i > 0 && from < to && Words.joins(characters[from])) {
        from++;
      }
      while (i < literals.size() - 1 && from < to && Words.joins(characters[to - 1])) {
        to--;
      }
      words.addAll(Words.of(new String(characters, from, to - from)));
      pieces.addAll(Words.of(new String(characters, 0, from)));
      pieces.addAll(Words.of(new String(characters, to, characters.length - to)));
    }
    return new RequiredWords(
        // Those that cost no read come first.
        words.stream().distinct().sorted(Comparator.comparing(NumberMasker::hasDigit)).toList(),
        pieces.stream()
            .flatMap(LETTERS::splitToStream)
            .filter(letters -> !NumberMasker.mayBeInNumber(letters))
            .toList());
  }

  /** Removes the pages on which no text of this part has them all. */
  void retain(BitSet pages, WordIndex index, Part part) throws IOException {
    for (String fragment : fragments) {
      pages.and(index.pagesWithFragment(part, fragment));
    }
    for (int i = 0; i < words.size() && !pages.isEmpty(); i++) {
      pages.and(index.pagesWithWord(part, words.get(i)));
    }
  }

  boolean isEmpty() {
    return words.isEmpty() && fragments.isEmpty();
  }
}
