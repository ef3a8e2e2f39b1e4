package io.logloom.search.scan;

import static java.util.stream.Collectors.partitioningBy;

import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.IORunnable;

/** Gives a sink the stored events that a filter wants. What cannot be read becomes a notice. */
public final class StoreScanner {
  private final Store store;
  private final EventFilter filter;
  private final SplitQueue splits;
  private final BatchSink sink;
  private final Set<Part> needs;

  /** Whether a summary of some levels could tell the sink all that it needs. */
  private final boolean takesLevels;

  private final ReadListener listener;
  private final Set<String> noticed = new HashSet<>();

  public StoreScanner(
      Store store, EventFilter filter, SplitQueue splits, BatchSink sink, ReadListener listener) {
    this.store = store;
    this.filter = filter;
    this.splits = splits;
    this.sink = sink;
    this.needs = sink.needs();
    this.takesLevels = Set.of(Part.TIME, Part.LEVEL).containsAll(needs);
    this.listener = listener;
  }

  public void add(Manifest manifest) throws IOException {
    int partition = manifest.partition();
    for (RecentFile file : manifest.recent()) {
      orNotice(() -> open(store.locate(partition, file), stream -> manifest.isLive(file, stream)))
          .take();
    }
    manifest
        .days()
        .forEach(
            (date, day) -> {
              TimeBounds times = TimeBounds.of(date, day);
              if (filter.overlaps(times)) {
                splits.add(times, () -> orNotice(() -> list(partition, day)));
              }
            });
  }

  /** Adds a file that no manifest names. */
  public void add(FileLocation file) throws IOException {
    orNotice(() -> open(file, stream -> true)).take();
  }

  private SplitQueue.Fetched list(int partition, Manifest.Day day) throws IOException {
    List<StreamSummary> whole = new ArrayList<>();
    for (StreamSummary summary : store.streams(partition, day)) {
      MatchCount matches = filter.matchCount(summary);
      if (matches == MatchCount.ALL && sink.takesDay(summary)) {
        whole.add(summary);
      } else if (matches != MatchCount.NONE) {
        List<SealedFile> files = store.sealedFiles(partition, day);
        return () -> files.forEach(file -> add(store.locate(partition, file), file.streams()));
      }
    }
    return () -> whole.forEach(sink::addAll);
  }

  /** For a file that has no summaries but those in its footer. */
  private SplitQueue.Fetched open(FileLocation location, Predicate<StreamId> live)
      throws IOException {
    List<StreamSummary> streams =
        store.read(location).footer().streams().stream()
            .filter(summary -> live.test(summary.stream()))
            .toList();
    return () -> add(location, streams);
  }

  private void add(FileLocation location, List<StreamSummary> summaries) {
    List<StreamSummary> wanted = toBeRead(summaries);
    addSplit(
        wanted,
        () -> {
          FileScanner file =
              new FileScanner(store, filter, FileSplit.of(location, wanted), location.storage());
          List<FileScanner.Rows> candidates = file.candidates();
          return () -> addRowGroups(file, wanted, candidates);
        });
  }

  private void addRowGroups(
      FileScanner file, List<StreamSummary> inFile, List<FileScanner.Rows> candidates) {
    List<FileScanner.Rows> groups =
        candidates.stream()
            .map(rows -> rows.of(toBeRead(rows.streams())))
            .filter(rows -> !rows.streams().isEmpty())
            .toList();
    if (groups.isEmpty()) {
      return;
    }
    if (sink instanceof Aggregator<?> aggregator) {
      addSplit(inFile, () -> aggregate(file, groups, aggregator));
      return;
    }
    // A first page of results is mostly of one stream, and needs none of its neighbours' rows.
    StreamId leading = splits.firstOf(inFile).stream();
    for (FileScanner.Rows rows : groups) {
      rows.streams().stream()
          .collect(partitioningBy(summary -> summary.stream().equals(leading)))
          .values()
          .forEach(some -> addSplit(some, () -> read(file, rows.of(some))));
    }
  }

  private <A extends Aggregator<A>> SplitQueue.Fetched aggregate(
      FileScanner file, List<FileScanner.Rows> groups, Aggregator<A> aggregator)
      throws IOException {
    List<A> pieces = aggregator.pieces();
    List<FileScanner.Scan<A>> scans = file.addRollups(groups, pieces);
    return () -> {
      pieces.forEach(aggregator::merge);
      for (FileScanner.Scan<A> scan : scans) {
        addSplit(
            scan.rows().streams(),
            () -> {
              List<A> partials = file.count(scan);
              return () -> partials.forEach(aggregator::merge);
            });
      }
    };
  }

  /** Those that may hold a wanted event, less those that the sink takes unseen. */
  private List<StreamSummary> toBeRead(List<StreamSummary> summaries) {
    List<StreamSummary> wanted = new ArrayList<>();
    for (StreamSummary summary : summaries) {
      MatchCount matches = filter.matchCount(summary);
      if (matches != MatchCount.NONE
          && !(matches == MatchCount.ALL
              ? sink.addAll(summary)
              : takesLevels && filter.byLevels(summary).filter(sink::addWithin).isPresent())) {
        wanted.add(summary);
      }
    }
    return wanted;
  }

  private SplitQueue.Fetched read(FileScanner file, FileScanner.Rows rows) throws IOException {
    List<IORunnable> found = new ArrayList<>();
    file.scannerOf(rows).run(needs, (batch, passed) -> found.add(() -> sink.add(batch, passed)));
    return () -> {
      for (IORunnable page : found) {
        page.run();
      }
    };
  }

  private void addSplit(List<StreamSummary> summaries, SplitQueue.Fetch fetch) {
    splits.add(summaries, () -> orNotice(fetch));
  }

  private SplitQueue.Fetched orNotice(SplitQueue.Fetch fetch) throws IOException {
    try {
      return fetch.fetch();
    } catch (UnreadableFileException e) {
      String notice = "Some events are missing, because " + e.getMessage();
      return () -> {
        if (noticed.add(notice)) {
          listener.notice(notice);
        }
      };
    }
  }
}
