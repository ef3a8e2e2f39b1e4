package io.logloom.search.scan;

import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.query.Condition;
import io.logloom.search.query.IndexLookup;
import io.logloom.search.query.MatchCount;
import io.logloom.store.Store;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.Footer;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the wanted events of one split, as little of the file as its indexes allow. A damaged index
 * is done without, so the answer stays complete. Safe for many threads.
 */
public final class FileScanner {
  private static final Logger LOG = LoggerFactory.getLogger(FileScanner.class);

  /**
   * Rows of a row group that are still to be looked at.
   *
   * @param streams whose rows they are, in the row group's order
   * @param condition what those rows have yet to pass
   */
  record Rows(int group, List<StreamSummary> streams, Condition condition) {
    Rows of(List<StreamSummary> some) {
      return new Rows(group, some, condition);
    }
  }

  /** Rows that have to be scanned for some pieces of an aggregator, which are empty. */
  record Scan<A>(Rows rows, List<A> pieces) {}

  private final Store store;
  private final EventFilter filter;
  private final Set<StreamId> streams;
  private final EventFile file;
  private final IndexLookup lookup;

  public FileScanner(Store store, EventFilter filter, FileSplit split) throws IOException {
    this(store, filter, split, store.storage());
  }

  /** For a file that may lie outside the store, which only caches its footer and indexes. */
  FileScanner(Store store, EventFilter filter, FileSplit split, Storage storage)
      throws IOException {
    this.store = store;
    this.filter = filter;
    this.streams = split.streams();
    this.file = store.read(split.in(storage));
    this.lookup =
        new IndexLookup(
            file.footer().firstPage(file.footer().groups().size()),
            streams,
            () -> index(() -> store.words(file)),
            () -> index(() -> store.templates(file)));
  }

  /** Counts the whole split on the caller's thread, which is what a task of a cluster does. */
  public <A extends Aggregator<A>> void aggregate(A aggregator) throws IOException {
    List<A> pieces = aggregator.pieces();
    for (Scan<A> scan : addRollups(candidates(), pieces)) {
      count(scan).forEach(aggregator::merge);
    }
    pieces.forEach(aggregator::merge);
  }

  /** The row groups that neither the word index nor the summaries rule out. */
  List<Rows> candidates() throws IOException {
    Footer footer = file.footer();
    int groups = footer.groups().size();
    List<Rows> found = new ArrayList<>();
    Condition inFile = lookup.onPages(filter.condition(), 0, footer.firstPage(groups));
    for (int group = 0; group < groups && inFile != Condition.NEVER; group++) {
      Condition inGroup =
          lookup.onPages(inFile, footer.firstPage(group), footer.firstPage(group + 1));
      List<StreamSummary> wanted = new ArrayList<>();
      if (inGroup != Condition.NEVER) {
        for (StreamSummary summary : footer.groups().get(group).streams()) {
          if (streams.contains(summary.stream())
              && inGroup.matchCount(summary) != MatchCount.NONE) {
            wanted.add(summary);
          }
        }
      }
      if (!wanted.isEmpty()) {
        found.add(new Rows(group, wanted, inGroup.given(wanted)));
      }
    }
    return found;
  }

  /** Gives each piece what the stored counts can tell it, and returns what they cannot. */
  <A extends Aggregator<A>> List<Scan<A>> addRollups(List<Rows> candidates, List<A> pieces)
      throws IOException {
    RollupScanner rollups =
        new RollupScanner(file, lookup, key -> index(() -> store.counts(file, key)));
    List<Scan<A>> scans = new ArrayList<>();
    for (Rows rows : candidates) {
      List<A> unanswered = new ArrayList<>();
      for (A piece : pieces) {
        Condition rest = rollups.add(rows, piece);
        if (rest == rows.condition()) {
          unanswered.add(piece);
        } else if (rest != Condition.NEVER) {
          scans.add(new Scan<>(new Rows(rows.group(), rows.streams(), rest), List.of(piece)));
        }
      }
      if (!unanswered.isEmpty()) {
        scans.add(new Scan<>(rows, unanswered));
      }
    }
    return scans;
  }

  /** The partial result of each piece. */
  <A extends Aggregator<A>> List<A> count(Scan<A> scan) throws IOException {
    List<A> partials = scan.pieces().stream().map(Aggregator::empty).toList();
    Set<Part> needs = EnumSet.noneOf(Part.class);
    partials.forEach(partial -> needs.addAll(partial.needs()));
    scannerOf(scan.rows())
        .run(
            needs,
            (batch, rows) -> {
              for (A partial : partials) {
                partial.add(batch, rows);
              }
              return false;
            });
    return partials;
  }

  RowGroupScanner scannerOf(Rows rows) {
    int group = rows.group();
    if (file.footer().isIndexed()) {
      return new RowGroupScanner(file, rows, lookup, file.footer().firstPage(group));
    }
    IndexLookup filters =
        new IndexLookup(
            file.pages(group),
            streams,
            () -> unlessDamaged(() -> store.filters(file, group)),
            Optional::empty);
    return new RowGroupScanner(file, rows, filters, 0);
  }

  private <T> Optional<T> index(IOSupplier<T> reading) throws IOException {
    return file.footer().isIndexed() ? unlessDamaged(reading) : Optional.empty();
  }

  private static <T> Optional<T> unlessDamaged(IOSupplier<T> reading) throws IOException {
    try {
      return Optional.of(reading.get());
    } catch (DamagedFileException e) {
      LOG.warn("Scanning without an index, because {}", e.getMessage());
      return Optional.empty();
    }
  }
}
