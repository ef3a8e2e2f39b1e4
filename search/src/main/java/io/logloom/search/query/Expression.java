package io.logloom.search.query;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import java.util.List;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** A regular expression, matched in linear time: anywhere in a text, or against all of a value. */
final class Expression implements ValueTest {
  /** Finding where matches begin is quadratic at worst, so it stops after this many steps. */
  private static final int MAX_MARKING_STEPS = 200_000;

  private final ByteRunAutomaton inText;
  private final CharacterRunAutomaton exact;

  Expression(String expression, boolean wholeValue) {
    try {
      Automaton automaton =
          new RegExp(expression, RegExp.NONE, RegExp.ASCII_CASE_INSENSITIVE).toAutomaton();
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
    return inText.run(utf8, offset, length);
  }

  @Override
  public void mark(String text, RangeSet<Integer> marks) {
    int steps = 0;
    for (int start = 0; start < text.length() && steps < MAX_MARKING_STEPS; ) {
      int end = start;
      for (int at = start, state = 0; at < text.length() && state >= 0; steps++) {
        state = exact.step(state, text.codePointAt(at));
        at = text.offsetByCodePoints(at, 1);
        end = state >= 0 && exact.isAccept(state) ? at : end;
      }
      marks.add(Range.closedOpen(start, end));
      start = Math.max(end, text.offsetByCodePoints(start, 1));
    }
  }
}
