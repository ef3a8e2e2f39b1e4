package io.logloom.store.owner;

import io.logloom.core.event.Retention;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.List;

/** Deletes what {@link Retention} has expired: sealed files, remembered sources, and gaps. */
final class Expirer {
  private Expirer() {}

  /**
   * Adds one batch of the clean-up to the update, if there is any to do. What cannot be read is
   * passed over, and thrown once nothing else is left.
   */
  static boolean step(ManifestUpdate update, MaintenanceRequest request) throws IOException {
    Retention retention = request.retention();
    long now = request.now();
    int removed = 0;
    UnreadableFileException passedOver = null;
    String afterLastDay = Layout.day(retention.latestCutoff(now)) + Character.MAX_VALUE;
    for (String day : update.base.days().headMap(afterLastDay).keySet()) {
      List<SealedFile> files;
      try {
        files = update.filesOf(day);
      } catch (UnreadableFileException e) {
        passedOver = e;
        continue;
      }
      if (update.changes(day)) {
        return true;
      }
      for (SealedFile file : files) {
        if (file.streams().stream()
            .allMatch(part -> part.lastReceived() < retention.cutoff(part.stream(), now))) {
          update.removeSealed(file);
          if (++removed == update.policy.cleanupBatchSize()) {
            return true;
          }
        } else if (mustShrink(file, retention, now)) {
          try {
            InputFile input = InputFile.of(update, file);
            update.replaceSealed(file, InputFile.rowsOf(List.of(input), input.streams(), request));
            return true;
          } catch (UnreadableFileException e) {
            passedOver = e;
          }
        }
      }
    }
    boolean changed = removed > 0 || forget(update, retention, now);
    if (!changed && passedOver != null) {
      throw passedOver;
    }
    return changed;
  }

  /**
   * Deleted events must go at once. Expired ones can wait for the rest of their file, unless that
   * is kept for more days. Then the file is rewritten once, when all with their retention have
   * expired.
   */
  private static boolean mustShrink(SealedFile file, Retention retention, long now) {
    int shortest = Integer.MAX_VALUE;
    for (StreamSummary part : file.streams()) {
      if (part.firstReceived() < retention.deletedBefore(part.stream())) {
        return true;
      }
      shortest = Math.min(shortest, retention.daysOf(part.stream()));
    }
    int days = shortest;
    return file.streams().stream()
        .filter(part -> retention.daysOf(part.stream()) == days)
        .allMatch(part -> part.lastReceived() < retention.cutoff(part.stream(), now));
  }

  private static boolean forget(ManifestUpdate update, Retention retention, long now)
      throws IOException {
    long cutoff = retention.earliestCutoff(now);
    update.losses = update.losses.since(cutoff);
    return new SourcesUpdater(update).forget(retention, now)
        || !update.losses.equals(update.base.losses());
  }
}
