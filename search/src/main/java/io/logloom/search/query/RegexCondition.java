package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.RangeSet;
import io.logloom.core.word.NumberMasker;
import io.logloom.core.word.Words;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

/** A regular expression, matched in linear time: anywhere in a text, or against all of a value. */
final class RegexCondition implements ValueTest {
  /** Finding where matches begin is quadratic at worst, so it stops after this many steps. */
  private static final int MAX_MARKING_STEPS = 200_000;

  private static final int MAX_SPELLED_OUT_LENGTH = 20_000;

  private final ByteRunAutomaton inText;
  private final CharacterRunAutomaton exact;
  private final LiteralPrefilter prefilter;
  private final RequiredWords required;

  /** For a state of {@code inText}, those to which a number may lead. */
  private final Map<Integer, BitSet> afterNumber = new ConcurrentHashMap<>();

  RegexCondition(String expression, boolean wholeValue) {
    try {
      RegExp parsed = new RegExp(expression, RegExp.NONE, RegExp.ASCII_CASE_INSENSITIVE);
      // Lucene's own check overflows, and passes any number of repeats of a part with one state.
      if (spelledOutLength(parsed) > MAX_SPELLED_OUT_LENGTH) {
        throw new TooComplexToDeterminizeException(Automata.makeEmpty(), MAX_SPELLED_OUT_LENGTH);
      }
      Automaton automaton = parsed.toAutomaton();
      String literal = Words.fold(requiredText(parsed));
      prefilter = new LiteralPrefilter(literal);
      required = RequiredWords.of(List.of("", literal, ""));
      exact = new CharacterRunAutomaton(automaton);
      inText =
          new ByteRunAutomaton(
              wholeValue
                  ? automaton
                  : Operations.concatenate(
                      List.of(Automata.makeAnyString(), automaton, Automata.makeAnyString())));
    } catch (TooComplexToDeterminizeException e) {
      throw new IllegalArgumentException(
          "/" + expression + "/ is too complex; use fewer or smaller repeats", e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "/" + expression + "/ is not a regular expression: " + e.getMessage(), e);
    }
  }

  @Override
  public boolean test(byte[] utf8, int offset, int length) {
    if (Words.isPlain(utf8, offset, length) || !Words.hasEscape(utf8, offset, length)) {
      return inText.run(utf8, offset, length);
    }
    byte[] plain = Words.withoutColours(new String(utf8, offset, length, UTF_8)).getBytes(UTF_8);
    return inText.run(plain, 0, plain.length);
  }

  @Override
  public LiteralPrefilter prefilter() {
    return prefilter;
  }

  @Override
  public void mark(String original, RangeSet<Integer> marks) {
    String text = Words.withoutColours(original);
    int steps = 0;
    for (int start = 0; start < text.length() && steps < MAX_MARKING_STEPS; ) {
      int end = start;
      for (int at = start, state = 0; at < text.length() && state >= 0; steps++) {
        state = exact.step(state, text.codePointAt(at));
        at = text.offsetByCodePoints(at, 1);
        end = state >= 0 && exact.isAccept(state) ? at : end;
      }
      if (end > start) {
        marks.add(Words.rangeAmongColours(original, start, end));
      }
      start = Math.max(end, text.offsetByCodePoints(start, 1));
    }
  }

  @Override
  public RequiredWords requiredWords() {
    return required;
  }

  @Override
  public boolean readsTemplates() {
    return true;
  }

  /** Runs the automaton in all the states to which the template's numbers may lead. */
  @Override
  public MatchCount onTemplate(byte[] utf8, int offset, int length) {
    BitSet states = new BitSet();
    states.set(bitOf(0));
    for (int from = offset, end = offset + length; from < end; ) {
      int to = from;
      while (to < end && utf8[to] != NumberMasker.MASK) {
        to++;
      }
      BitSet next = new BitSet();
      for (int bit = states.nextSetBit(0); bit >= 0; bit = states.nextSetBit(bit + 1)) {
        int state = stateOf(bit);
        for (int at = from; at < to; at++) {
          state = step(state, utf8[at]);
        }
        if (to == end) {
          next.set(bitOf(state));
        } else {
          next.or(afterNumber.computeIfAbsent(state, this::statesAfterNumber));
        }
      }
      states = next;
      from = to + 1;
    }
    int accepting = 0;
    for (int bit = states.nextSetBit(bitOf(0)); bit >= 0; bit = states.nextSetBit(bit + 1)) {
      accepting += inText.isAccept(stateOf(bit)) ? 1 : 0;
    }
    return MatchCount.of(accepting > 0, accepting == states.cardinality());
  }

  private BitSet statesAfterNumber(int start) {
    BitSet reached = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(start));
    while (!open.isEmpty()) {
      int state = open.pop();
      for (byte character : NumberMasker.NUMBER_CHARACTERS.getBytes(UTF_8)) {
        int next = step(state, character);
        if (!reached.get(bitOf(next))) {
          reached.set(bitOf(next));
          open.push(next);
        }
      }
    }
    return reached;
  }

  /** The state -1 is that of a text which can no longer match. */
  private int step(int state, byte value) {
    return state < 0 ? state : inText.step(state, value & 0xff);
  }

  private static int bitOf(int state) {
    return state + 1;
  }

  private static int stateOf(int bit) {
    return bit - 1;
  }

  private static double spelledOutLength(@Nullable RegExp part) {
    if (part == null) {
      return 0;
    }
    double once =
        part.s != null
            ? part.s.length()
            : spelledOutLength(part.exp1) + spelledOutLength(part.exp2);
    return Math.max(1, once) * Math.max(1, Math.max(part.min, part.max));
  }

  /** A text, as long as is easily found, that every match contains. */
  private static String requiredText(RegExp part) {
    return requireNonNullElse(
        switch (part.kind) {
          case REGEXP_STRING -> part.s;
          case REGEXP_CHAR -> Character.toString(part.c);
          case REGEXP_CONCATENATION ->
              Comparators.max(
                  requiredText(part.exp1), requiredText(part.exp2), comparingInt(String::length));
          case REGEXP_REPEAT_MIN, REGEXP_REPEAT_MINMAX ->
              part.min > 0 ? requiredText(part.exp1) : null;
          default -> null;
        },
        "");
  }
}
