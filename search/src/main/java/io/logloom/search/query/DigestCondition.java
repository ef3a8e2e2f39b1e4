package io.logloom.search.query;

import com.google.common.collect.RangeSet;
import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.redact.ValueKey;
import io.logloom.core.word.WordHashes;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;

/**
 * Events from which one value was redacted. It looks for the digest of each event's own namespace,
 * so neither the query's length nor the use of word filters depends on how many there are.
 */
final class DigestCondition implements Condition {
  private static final Condition REDACTED = Field.anyText(new Word("redacted").term());

  private record Word(TermCondition term, long hash) {
    Word(String text) {
      this(new TermCondition(text, index -> false, false), WordHashes.of(text)[0]);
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
    this.shared = new Word(key.sharedDigest());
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

  @Override
  public boolean mayBeAmong(Set<String> namespaces, LongPredicate words) {
    // Among many namespaces, a filter would let one of their digests through by chance.
    return REDACTED.mayBeAmong(namespaces, words)
        && (words.test(shared.hash())
            || namespaces.stream().anyMatch(namespace -> words.test(in(namespace).hash())));
  }

  @Override
  public void mark(Part part, String text, RangeSet<Integer> marks) {
    shared.term().mark(text, marks);
    byNamespace.values().forEach(own -> own.term().mark(text, marks));
  }

  private Word in(String namespace) {
    return byNamespace.computeIfAbsent(namespace, first -> new Word(key.digestIn(first)));
  }
}
