package io.logloom.search.scan;

import static java.util.stream.Collectors.toSet;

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
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Gives a sink the stored events that a filter wants. What cannot be read becomes a notice. */
public final class StoreScanner {
  private final Store store;
  private final EventFilter filter;
  private final SplitQueue splits;
  private final BatchSink sink;
  private final Set<Part> needs;
  private final ReadListener listener;
  private final Set<String> noticed = new HashSet<>();

  public StoreScanner(
      Store store, EventFilter filter, SplitQueue splits, BatchSink sink, ReadListener listener) {
    this.store = store;
    this.filter = filter;
    this.splits = splits;
    this.sink = sink;
    this.needs = sink.needs();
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
        return () -> files.forEach(file -> addSealed(partition, file));
      }
    }
    return () -> whole.forEach(sink::addAll);
  }

  private void addSealed(int partition, SealedFile file) {
    List<StreamSummary> wanted = toBeRead(file.streams(), stream -> true);
    if (!wanted.isEmpty()) {
      Set<StreamId> streams = wanted.stream().map(StreamSummary::stream).collect(toSet());
      splits.add(
          wanted, () -> orNotice(() -> open(store.locate(partition, file), streams::contains)));
    }
  }

  private SplitQueue.Fetched open(FileLocation location, Predicate<StreamId> live)
      throws IOException {
    EventFile file = store.read(location);
    int[] groups =
        IntStream.range(0, file.footer().groups().size())
            .filter(group -> !isRuledOut(file, group))
            .toArray();
    return () -> {
      for (int group : groups) {
        List<StreamSummary> wanted = toBeRead(file.footer().groups().get(group).streams(), live);
        splits.add(wanted, () -> orNotice(() -> read(file, group, wanted)));
      }
    };
  }

  /** Filters that are at hand are asked at once: that costs less than making a split. */
  private boolean isRuledOut(EventFile file, int group) {
    return filter.needsWords()
        && store
            .filtersAtHand(file, group)
            .filter(
                words ->
                    IntStream.range(0, file.pages(group))
                        .noneMatch(
                            filter.pagesOf(words, file.footer().groups().get(group).streams())))
            .isPresent();
  }

  /** Those that may hold a wanted event, less those that the sink takes unseen. */
  private List<StreamSummary> toBeRead(List<StreamSummary> summaries, Predicate<StreamId> live) {
    List<StreamSummary> wanted = new ArrayList<>();
    for (StreamSummary summary : summaries) {
      MatchCount matches = filter.matchCount(summary);
      if (matches != MatchCount.NONE
          && live.test(summary.stream())
          && !(matches == MatchCount.ALL
              ? sink.addAll(summary)
              : filter.byLevels(summary).filter(sink::addWithin).isPresent())) {
        wanted.add(summary);
      }
    }
    return wanted;
  }

  private SplitQueue.Fetched read(EventFile file, int group, List<StreamSummary> wanted)
      throws IOException {
    RowGroupScanner scan = new RowGroupScanner(file, group, wanted);
    if (filter.needsWords()) {
      scan.keepPages(filter.pagesOf(store.filters(file, group), wanted));
    }
    List<RowGroupScanner.Found> found = scan.run(filter.stepsFor(wanted), needs);
    return () -> {
      for (RowGroupScanner.Found page : found) {
        sink.add(page.batch(), page.rows());
      }
    };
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
