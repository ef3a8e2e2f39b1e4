package io.logloom.store.owner;

import io.logloom.record.StreamId;
import io.logloom.store.manifest.RecentFile;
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
  static boolean step(ManifestUpdate update, MaintenanceRequest request) throws IOException {
    int width = update.policy.mergeWidth();
    for (int first = update.recent.size() - width; first >= 0; first--) {
      List<RecentFile> files = update.recent.subList(first, first + width);
      if (areMergeable(files, update.policy)) {
        merge(update, files, request);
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
      ManifestUpdate update, List<RecentFile> files, MaintenanceRequest request)
      throws IOException {
    List<InputFile> inputs = new ArrayList<>();
    Set<StreamId> streams = new HashSet<>();
    for (RecentFile file : files) {
      InputFile input = InputFile.of(update, file);
      inputs.add(input);
      streams.addAll(input.streams());
    }
    RecentFile first = files.get(0);
    Optional<RecentFile> merged =
        update.writeRecent(
            InputFile.rowsOf(inputs, streams, request),
            first.merges() + 1,
            files.get(files.size() - 1).sequence(),
            first.firstOffset(),
            first.firstReceived());
    files.clear();
    merged.ifPresent(files::add);
  }
}
