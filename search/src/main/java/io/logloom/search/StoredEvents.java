package io.logloom.search;

import io.logloom.core.event.EventBatch;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.GroupIndex;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Gives a merger the stored events that a filter wants. What cannot be read becomes a notice. */
final class StoredEvents {
  private final Store store;
  private final Filter filter;
  private final EventMerger merger;
  private final EventSink sink;
  private final Set<String> noticed = new HashSet<>();

  StoredEvents(Store store, Filter filter, EventMerger merger, EventSink sink) {
    this.store = store;
    this.filter = filter;
    this.merger = merger;
    this.sink = sink;
  }

  void add(Manifest manifest) throws IOException {
    int partition = manifest.partition();
    for (Losses.Gap gap : manifest.losses().gaps()) {
      if (filter.overlaps(gap)) {
        sink.notice(
            "Events of partition %d received from %s to %s may be missing. %s"
                .formatted(
                    partition,
                    Instant.ofEpochMilli(gap.from()),
                    Instant.ofEpochMilli(gap.until()),
                    gap.reason()));
      }
    }
    for (RecentFile file : manifest.recent()) {
      tolerate(
          () -> addFile(store.locate(partition, file), stream -> manifest.isLive(file, stream)));
    }
    for (String dayList : manifest.days().values()) {
      tolerate(() -> addSealed(partition, store.sealedFiles(partition, dayList)));
    }
  }

  private void addSealed(int partition, List<SealedFile> files) {
    Predicate<StreamId> all = stream -> true;
    for (SealedFile file : files) {
      merger.addLazily(
          filter.candidates(file.streams(), all),
          () -> tolerate(() -> addFile(store.locate(partition, file), all)));
    }
  }

  private void addFile(FileLocation location, Predicate<StreamId> live) throws IOException {
    EventFile file = store.read(location);
    List<GroupIndex> groups = file.footer().groups();
    for (int i = 0; i < groups.size(); i++) {
      int group = i;
      merger.addLazily(
          filter.candidates(groups.get(group).streams(), live),
          () -> tolerate(() -> addGroup(file, group, live)));
    }
  }

  private void addGroup(EventFile file, int group, Predicate<StreamId> live) throws IOException {
    BitSet pages = filter.pages(file, group);
    if (!pages.isEmpty()) {
      // A long search shows what it has so far, and ends here if its client has gone.
      sink.idle();
      EventBatch batch = file.readRows(group, pages::get);
      merger.add(batch, filter.rows(batch, live));
    }
  }

  private void tolerate(EventMerger.Loader reading) throws IOException {
    try {
      reading.load();
    } catch (UnreadableFileException e) {
      String notice = "Some events are missing, because " + e.getMessage();
      if (noticed.add(notice)) {
        sink.notice(notice);
      }
    }
  }
}
