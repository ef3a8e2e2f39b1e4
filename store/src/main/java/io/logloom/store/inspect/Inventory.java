package io.logloom.store.inspect;

import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What is stored, from manifests and footers alone. */
public final class Inventory {
  private Inventory() {}

  /** A summary for each stream in each file, without the recent rows that have been sealed. */
  public static List<StreamSummary> of(Store store, List<Manifest> manifests) throws IOException {
    List<StreamSummary> parts = new ArrayList<>();
    for (Manifest manifest : manifests) {
      for (RecentFile file : manifest.recent()) {
        store.read(store.locate(manifest.partition(), file)).footer().streams().stream()
            .filter(part -> manifest.isLive(file, part.stream()))
            .forEach(parts::add);
      }
      for (Manifest.Day day : manifest.days().values()) {
        store.sealedFiles(manifest.partition(), day).forEach(file -> parts.addAll(file.streams()));
      }
    }
    return parts;
  }
}
