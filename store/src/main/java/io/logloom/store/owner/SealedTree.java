package io.logloom.store.owner;

import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds a partition's sealed files by their names. A file enters the public tree only after its
 * commit, and leaves it when it expires or is rewritten, so the tree holds what the lists should.
 */
public final class SealedTree {
  private SealedTree() {}

  /** The days that have a directory. */
  static List<String> days(Store store) throws IOException {
    return store.storage().list("").stream()
        .map(Storage.Entry::name)
        .filter(Layout::isDay)
        .map(name -> name.substring(name.indexOf('=') + 1))
        .toList();
  }

  /** A day's files as of a manifest whose moves are done. They have no summaries yet. */
  public static List<SealedFile> filesOf(Store store, Manifest manifest, String day)
      throws IOException {
    Set<String> leaving =
        manifest.moves().stream().map(Manifest.Move::from).collect(Collectors.toSet());
    List<SealedFile> files = new ArrayList<>();
    for (Storage.Entry namespace : store.storage().list("day=" + day)) {
      if (!namespace.directory() || Layout.namespaceOf(namespace.name()).isEmpty()) {
        continue;
      }
      String directory = "day=" + day + "/" + namespace.name();
      for (Storage.Entry file : store.storage().list(directory)) {
        String path = directory + "/" + file.name();
        if (!leaving.contains(path)
            && Layout.isSealedBy(manifest.partition(), manifest.sequence(), file.name())) {
          files.add(new SealedFile(Layout.idOfSealed(file.name()), path, file.size(), List.of()));
        }
      }
    }
    return files;
  }
}
