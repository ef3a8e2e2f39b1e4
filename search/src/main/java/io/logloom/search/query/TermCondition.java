package io.logloom.search.query;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.RangeSet;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Text to look for, in any case. It matches whole words with the punctuation between them, and its
 * wildcards stay inside a word; or it matches a whole value, and they stand for anything.
 *
 * <p>All the ways of matching advance together, so the time is bounded by the text's length times
 * the term's, which no backtracking expression could promise.
 */
final class TermCondition implements ValueTest {
  private static final int MAX_MARKS = 200;
  private static final CharMatcher SEPARATORS =
      CharMatcher.forPredicate(
          character -> character < 0x80 && !Character.isLetterOrDigit(character));

  /** Between any two wildcards, and at both ends; some may be empty. */
  private final List<String> literals = new ArrayList<>();

  private final StringBuilder wildcards = new StringBuilder();
  private final boolean wholeValue;
  private final String longest;
  private final LiteralPrefilter prefilter;
  private final RequiredWords required;
  private final boolean ignoresNumbers;

  /** Of the characters {@code *} and {@code ?}, those whose index is accepted are wildcards. */
  TermCondition(String text, IntPredicate mayBeWildcard, boolean wholeValue) {
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      if ((text.charAt(i) == '*' || text.charAt(i) == '?') && mayBeWildcard.test(i)) {
        literals.add(Words.fold(text.substring(start, i)));
        wildcards.append(text.charAt(i));
        start = i + 1;
      }
    }
    literals.add(Words.fold(text.substring(start)));
    this.wholeValue = wholeValue;
    this.longest = Collections.max(literals, comparingInt(String::length));
    this.prefilter = new LiteralPrefilter(longest);
    this.required = RequiredWords.of(literals);
    this.ignoresNumbers = ignoresNumbers();
  }

  @Override
  public boolean test(byte[] utf8, int offset, int length) {
    if (!prefilter.mayBeIn(utf8, offset, length)) {
      return false;
    }
    String text = Words.fold(utf8, offset, length);
    return text.contains(longest) && lastEnd(text, afterFirstLiteral(text)) >= 0;
  }

  @Override
  public LiteralPrefilter prefilter() {
    return prefilter;
  }

  @Override
  public void mark(String original, RangeSet<Integer> marks) {
    String text = Words.fold(original);
    BitSet starts = text.contains(longest) ? afterFirstLiteral(text) : new BitSet();
    int found = 0;
    for (int at = starts.nextSetBit(0);
        at >= 0 && found < MAX_MARKS;
        at = starts.nextSetBit(at + 1)) {
      BitSet one = new BitSet();
      one.set(at);
      int start = at - literals.get(0).length();
      int end = lastEnd(text, one);
      if (end > start) {
        marks.add(Words.rangeAmongColours(original, start, end));
        found++;
      }
    }
  }

  @Override
  public RequiredWords requiredWords() {
    return required;
  }

  @Override
  public boolean readsTemplates() {
    return ignoresNumbers;
  }

  @Override
  public MatchCount onTemplate(byte[] utf8, int offset, int length) {
    return MatchCount.of(test(utf8, offset, length), true);
  }

  /**
   * Whether only a {@code *} can match a number. The term then matches a text exactly if it matches
   * the text's template.
   */
  private boolean ignoresNumbers() {
    String spaced =
        literals.stream()
            .map(literal -> SEPARATORS.replaceFrom(literal, ' '))
            .collect(joining("*"));
    return !wholeValue
        && wildcards.indexOf("?") < 0
        && !NumberMasker.hasDigit(spaced)
        && Splitter.on(' ')
            .splitToStream(spaced)
            .noneMatch(
                word -> word.contains("*") && NumberMasker.mayBeInNumber(word.replace("*", "")));
  }

  /** Where the last match ends that goes on from these ends of the first literal, or -1. */
  private int lastEnd(String text, BitSet from) {
    BitSet reached = from;
    for (int i = 0; i < wildcards.length(); i++) {
      reached =
          afterLiteral(
              text, afterWildcard(text, reached, wildcards.charAt(i) == '*'), literals.get(i + 1));
    }
    int end = reached.length() - 1;
    while (end >= 0 && !(wholeValue ? end == text.length() : isBoundary(text, end))) {
      end = reached.previousSetBit(end - 1);
    }
    return end;
  }

  private BitSet afterFirstLiteral(String text) {
    String literal = literals.get(0);
    BitSet reached = new BitSet();
    int last = wholeValue ? 0 : text.length();
    for (int at = text.indexOf(literal);
        at >= 0 && at <= last;
        at = at == last ? -1 : text.indexOf(literal, at + 1)) {
      if (isBoundary(text, at)) {
        reached.set(at + literal.length());
      }
    }
    return reached;
  }

  private BitSet afterWildcard(String text, BitSet from, boolean repeats) {
    BitSet reached = repeats ? from : new BitSet();
    for (int at = from.nextSetBit(0); at >= 0 && at < text.length(); at = from.nextSetBit(at + 1)) {
      int character = text.codePointAt(at);
      if (wholeValue || Words.isWordCharacter(character)) {
        reached.set(at + Character.charCount(character));
      }
    }
    return reached;
  }

  private static BitSet afterLiteral(String text, BitSet from, String literal) {
    BitSet reached = new BitSet();
    from.stream()
        .filter(at -> text.startsWith(literal, at))
        .forEach(at -> reached.set(at + literal.length()));
    return reached;
  }

  private static boolean isBoundary(String text, int at) {
    return at == 0
        || at == text.length()
        || !Words.joins(text.codePointBefore(at))
        || !Words.joins(text.codePointAt(at));
  }
}
