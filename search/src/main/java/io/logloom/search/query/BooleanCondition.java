package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.parquet.StreamSummary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Any of several conditions, or all of them. */
record BooleanCondition(List<Condition> parts, boolean any) implements Condition {
  @Override
  public IntPredicate on(EventBatch batch) {
    List<IntPredicate> possible = new ArrayList<>();
    for (Condition part : parts) {
      IntPredicate test = part.on(batch);
      if (test != NO_ROW) {
        possible.add(test);
      } else if (!any) {
        return NO_ROW;
      }
    }
    IntPredicate[] tests = possible.toArray(IntPredicate[]::new);
    if (any && tests.length == 0) {
      return NO_ROW;
    }
    if (tests.length == 1) {
      return tests[0];
    }
    return row -> {
      for (IntPredicate test : tests) {
        if (test.test(row) == any) {
          return any;
        }
      }
      return !any;
    };
  }

  @Override
  public Set<Part> needs() {
    Set<Part> needs = EnumSet.noneOf(Part.class);
    parts.forEach(part -> needs.addAll(part.needs()));
    return needs;
  }

  @Override
  public MatchCount matchCount(StreamSummary summary) {
    MatchCount decisive = any ? MatchCount.ALL : MatchCount.NONE;
    MatchCount matches = decisive.opposite();
    for (int i = 0; i < parts.size() && matches != decisive; i++) {
      MatchCount next = parts.get(i).matchCount(summary);
      matches = next == decisive.opposite() ? matches : next;
    }
    return matches;
  }

  @Override
  public Condition simplified(UnaryOperator<Condition> leaves) {
    Condition decisive = any ? ALWAYS : NEVER;
    Condition neutral = any ? NEVER : ALWAYS;
    List<Condition> rest = new ArrayList<>();
    for (Condition part : parts) {
      Condition simpler = part.simplified(leaves);
      if (simpler == decisive) {
        return decisive;
      } else if (simpler != neutral) {
        rest.add(simpler);
      }
    }
    return switch (rest.size()) {
      case 0 -> neutral;
      case 1 -> rest.get(0);
      default -> new BooleanCondition(rest, any);
    };
  }

  @Override
  public Stream<Condition> steps() {
    return any ? Stream.of(this) : parts.stream().flatMap(Condition::steps);
  }

  @Override
  public void mark(Part part, String text, RangeSet<Integer> marks) {
    parts.forEach(each -> each.mark(part, text, marks));
  }
}
