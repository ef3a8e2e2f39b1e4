package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.redact.ValueKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;

/**
 * Events from which one value was redacted. It looks for the digest of each event's own namespace,
 * so neither the query's length nor the use of word indexes depends on how many there are.
 */
final class DigestCondition implements Condition {
  private static final Condition REDACTED = Word.of("redacted").anywhere();

  private record Word(TermCondition term, Condition anywhere) {
    static Word of(String text) {
      TermCondition term = new TermCondition(text, index -> false, false);
      return new Word(term, Field.anyText(term));
    }

    boolean isIn(EventBatch batch, int row) {
      boolean found =
          term.test(batch.message, row)
              || term.test(batch.throwable, row)
              || term.test(batch.names.texts(), batch.logger.get(row))
              || term.test(batch.names.texts(), batch.thread.get(row));
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        found = found || term.test(batch.fieldValue, field);
      }
      return found;
    }
  }

  private final ValueKey key;
  private final Word shared;
  private final Map<String, Word> byNamespace = new ConcurrentHashMap<>();

  DigestCondition(ValueKey key) {
    this.key = key;
    this.shared = Word.of(key.sharedDigest());
  }

  @Override
  public IntPredicate on(EventBatch batch) {
    return REDACTED
        .on(batch)
        .and(
            row ->
                shared.isIn(batch, row)
                    || in(batch.originOf(row).stream().namespace()).isIn(batch, row));
  }

  @Override
  public Set<Part> needs() {
    return Sets.union(REDACTED.needs(), Set.of(Part.ORIGIN));
  }

  /** A condition on words alone, which holds for each event of these namespaces that matches. */
  Condition wordsIn(Set<String> namespaces) {
    List<Condition> digests = new ArrayList<>(List.of(shared.anywhere()));
    namespaces.forEach(namespace -> digests.add(in(namespace).anywhere()));
    return Condition.allOf(List.of(REDACTED, Condition.anyOf(digests)));
  }

  @Override
  public void mark(Part part, String text, RangeSet<Integer> marks) {
    shared.term().mark(text, marks);
    byNamespace.values().forEach(own -> own.term().mark(text, marks));
  }

  private Word in(String namespace) {
    return byNamespace.computeIfAbsent(namespace, first -> Word.of(key.digestIn(first)));
  }
}
