package io.logloom.store.owner;

import io.logloom.core.event.Retention;
import io.logloom.record.StreamId;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.parquet.EventFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps recent files few. Neighbours that have been merged equally often become one file, so their
 * number, and how often a row is rewritten, both grow with the logarithm of the checkpoints.
 */
final class Merger {
  /** Larger merges would hold up the saver, and files this big are no burden. */
  private static final long MAX_BYTES = 256 << 20;

  private Merger() {}

  /** Adds one merge to the update, if one is due. */
  static boolean step(ManifestUpdate update, Retention retention, long now) throws IOException {
    int width = update.policy.mergeWidth();
    for (int first = update.recent.size() - width; first >= 0; first--) {
      List<RecentFile> files = update.recent.subList(first, first + width);
      if (areMergeable(files, update.policy)) {
        merge(update, files, retention, now);
        return true;
      }
    }
    return false;
  }

  private static boolean areMergeable(List<RecentFile> files, StorePolicy policy) {
    RecentFile first = files.get(0);
    return files.stream().mapToLong(RecentFile::size).sum() <= MAX_BYTES
        && files.stream()
            .allMatch(
                file ->
                    file.merges() == first.merges()
                        && policy.periodOf(file.firstReceived())
                            == policy.periodOf(first.firstReceived()));
  }

  /** Replaces {@code files}, which is a view of the update's list. */
  private static void merge(
      ManifestUpdate update, List<RecentFile> files, Retention retention, long now)
      throws IOException {
    List<InputFile> inputs = new ArrayList<>();
    Set<StreamId> streams = new HashSet<>();
    for (RecentFile file : files) {
      InputFile input = InputFile.of(update, file);
      inputs.add(input);
      streams.addAll(input.streams());
    }
    String name = Layout.Kind.RECENT.nameOf(update.newId());
    Optional<EventFile> merged =
        update.write(name, InputFile.rowsOf(inputs, streams, retention, now));
    RecentFile first = files.get(0);
    long sequence = files.get(files.size() - 1).sequence();
    files.clear();
    if (merged.isPresent()) {
      update.store.remember(merged.get());
      files.add(
          new RecentFile(
              name,
              merged.get().location().size(),
              first.merges() + 1,
              sequence,
              first.firstOffset(),
              first.firstReceived()));
    }
  }
}
