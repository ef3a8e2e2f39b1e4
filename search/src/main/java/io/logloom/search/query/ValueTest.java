package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.RangeSet;
import io.logloom.core.column.TextColumn;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** A test of one value of a field. */
interface ValueTest {
  boolean test(byte[] utf8, int offset, int length);

  default RequiredWords requiredWords() {
    return RequiredWords.NONE;
  }

  /** Whether {@link #onTemplate} can say anything. */
  default boolean readsTemplates() {
    return false;
  }

  /** How many of the texts pass that have this template, as {@link NumberMasker} makes it. */
  default MatchCount onTemplate(byte[] utf8, int offset, int length) {
    return MatchCount.SOME;
  }

  /** Adds the places in a text that make it pass, if there are such. */
  default void mark(String text, RangeSet<Integer> marks) {}

  /** Finds a literal that every value which passes has. */
  default LiteralPrefilter prefilter() {
    return LiteralPrefilter.ANYTHING;
  }

  /** A test of these texts by their indexes. */
  default IntPredicate on(TextColumn texts) {
    BitSet likely = prefilter().among(texts);
    return likely.isEmpty() ? Condition.NO_ROW : index -> likely.get(index) && test(texts, index);
  }

  /** An empty text is no value, and passes no test. */
  default boolean test(TextColumn texts, int index) {
    return texts.length(index) > 0 && test(texts.array(), texts.start(index), texts.length(index));
  }

  default boolean test(String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    return utf8.length > 0 && test(utf8, 0, utf8.length);
  }
}
