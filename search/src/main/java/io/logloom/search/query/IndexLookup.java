package io.logloom.search.query;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.store.index.Templates;
import io.logloom.store.index.WordIndex;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOSupplier;

/**
 * Makes one query's condition simpler by what one file's indexes say. The result holds for the same
 * rows, among those that it was made for. Safe for many threads.
 */
public final class IndexLookup {
  /**
   * For each template, whether all its messages pass a test, and whether that depends on their
   * numbers.
   */
  private record Verdicts(BitSet passing, BitSet undecided) {}

  private final int pages;
  private final Supplier<Set<String>> namespaces;
  private final Supplier<Optional<WordIndex>> words;
  private final Supplier<Optional<Templates>> templates;
  private final Map<TextCondition, BitSet> candidates = new ConcurrentHashMap<>();
  private final Map<TextCondition, Verdicts> verdicts = new ConcurrentHashMap<>();

  /**
   * An index is loaded when a condition first has use for it.
   *
   * @param pages how many the word index has
   */
  public IndexLookup(
      int pages,
      Collection<StreamId> streams,
      IOSupplier<Optional<WordIndex>> words,
      IOSupplier<Optional<Templates>> templates) {
    this.pages = pages;
    this.namespaces =
        Suppliers.memoize(() -> streams.stream().map(StreamId::namespace).collect(toSet()));
    this.words = Suppliers.memoize(words.asSupplier()::get);
    this.templates = Suppliers.memoize(templates.asSupplier()::get);
  }

  /** For the rows of the pages from {@code from} up to {@code to}. */
  public Condition onPages(Condition condition, int from, int to) throws IOException {
    return simplified(condition, leaf -> mayHold(leaf, from, to) ? leaf : Condition.NEVER);
  }

  /** Nothing if the file has none, or they could decide nothing of this condition. */
  public Optional<Templates> templatesFor(Condition condition) throws IOException {
    List<Condition> helped = new ArrayList<>();
    condition.simplified(
        leaf -> {
          if (usesTemplates(leaf)) {
            helped.add(leaf);
          }
          return leaf;
        });
    return helped.isEmpty() ? Optional.empty() : templates();
  }

  public Optional<Templates> templates() throws IOException {
    try {
      return templates.get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** For rows that have only these of the file's templates. */
  public Condition onTemplates(Condition condition, BitSet present) throws IOException {
    return simplified(
        condition, leaf -> usesTemplates(leaf) ? byTemplate((TextCondition) leaf, present) : leaf);
  }

  private static Condition simplified(Condition condition, UnaryOperator<Condition> leaves)
      throws IOException {
    try {
      return condition.simplified(leaves);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private boolean mayHold(Condition leaf, int from, int to) {
    if (leaf instanceof DigestCondition digest) {
      return digest
              .wordsIn(namespaces.get())
              .simplified(word -> mayHold(word, from, to) ? word : Condition.NEVER)
          != Condition.NEVER;
    } else if (leaf instanceof TextCondition text && !text.required.isEmpty()) {
      int next = candidates.computeIfAbsent(text, this::pagesOf).nextSetBit(from);
      return next >= 0 && next < to;
    }
    return true;
  }

  private BitSet pagesOf(TextCondition text) {
    BitSet found = new BitSet();
    found.set(0, pages);
    try {
      if (words.get().isPresent()) {
        text.required.retain(found, words.get().get(), text.part);
      }
    } catch (DamagedFileException e) {
      // The pages that are left are scanned.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  private static boolean usesTemplates(Condition leaf) {
    return leaf instanceof TextCondition text
        && text.part == Part.MESSAGE
        && text.test.readsTemplates();
  }

  private Condition byTemplate(TextCondition text, BitSet present) {
    Verdicts known = verdicts.computeIfAbsent(text, this::verdictsOf);
    BitSet passing = known.passing();
    BitSet undecided = known.undecided();
    if (undecided.intersects(present)) {
      return Condition.of(
          Set.of(Part.TEMPLATE, Part.MESSAGE),
          summary -> MatchCount.SOME,
          batch -> {
            IntPredicate scanned = text.on(batch);
            return row ->
                passing.get(batch.template.get(row))
                    || (undecided.get(batch.template.get(row)) && scanned.test(row));
          });
    }
    return passing.intersects(present) ? Condition.withTemplates(passing) : Condition.NEVER;
  }

  private Verdicts verdictsOf(TextCondition text) {
    TextColumn texts = templates.get().orElseThrow().texts();
    Verdicts found = new Verdicts(new BitSet(), new BitSet());
    found.undecided().set(Templates.NONE);
    for (int id = 0; id < texts.size(); id++) {
      if (texts.length(id) > 0) {
        MatchCount verdict = text.test.onTemplate(texts.array(), texts.start(id), texts.length(id));
        found.passing().set(id, verdict == MatchCount.ALL);
        found.undecided().set(id, verdict == MatchCount.SOME);
      }
    }
    return found;
  }
}
