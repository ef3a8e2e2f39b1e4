package io.logloom.store.inspect;

import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What is stored, from manifests and footers alone.
 *
 * @param parts a summary for each stream in each file, without the recent rows that have been
 *     sealed
 * @param problems for each file or list that is left out, why
 */
public record Inventory(List<StreamSummary> parts, List<String> problems) {
  private interface DayReader {
    List<StreamSummary> read(int partition, Manifest.Day day) throws IOException;
  }

  public static Inventory of(Store store, List<Manifest> manifests) throws IOException {
    return of(
        store,
        manifests,
        Long.MIN_VALUE,
        (partition, day) ->
            store.sealedFiles(partition, day).stream()
                .flatMap(file -> file.streams().stream())
                .toList());
  }

  /** With one part for all of a stream's sealed files of a day, which takes far less memory. */
  public static Inventory byDay(Store store, List<Manifest> manifests) throws IOException {
    return since(store, manifests, Long.MIN_VALUE);
  }

  /** Like {@link #byDay}, of the events that were received since the start of a day. */
  public static Inventory since(Store store, List<Manifest> manifests, long dayStart)
      throws IOException {
    return of(store, manifests, dayStart, store::streams);
  }

  private static Inventory of(Store store, List<Manifest> manifests, long dayStart, DayReader days)
      throws IOException {
    List<StreamSummary> parts = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Manifest manifest : manifests) {
      int partition = manifest.partition();
      for (RecentFile file : manifest.recent()) {
        try {
          store.read(store.locate(partition, file)).footer().streams().stream()
              .filter(
                  part -> part.lastReceived() >= dayStart && manifest.isLive(file, part.stream()))
              .forEach(parts::add);
        } catch (UnreadableFileException e) {
          problems.add(String.valueOf(e.getMessage()));
        }
      }
      for (var day : manifest.days().entrySet()) {
        try {
          if (Layout.startOf(day.getKey()) >= dayStart) {
            parts.addAll(days.read(partition, day.getValue()));
          }
        } catch (UnreadableFileException e) {
          problems.add(String.valueOf(e.getMessage()));
        }
      }
    }
    return new Inventory(parts, problems);
  }
}
