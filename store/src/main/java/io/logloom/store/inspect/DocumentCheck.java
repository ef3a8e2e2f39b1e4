package io.logloom.store.inspect;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the damaged lists, source files and count tables of a manifest, cheaply enough for every
 * status. One that was whole is read again if its size or time has changed, if a read has failed on
 * it, and after an hour. Safe for many threads.
 */
public final class DocumentCheck {
  private static final Duration TRUST = Duration.ofHours(1);

  private final Store store;
  private final Cache<String, Storage.Entry> whole =
      CacheBuilder.newBuilder().expireAfterWrite(TRUST).build();

  public DocumentCheck(Store store) {
    this.store = store;
  }

  /** The manifest's files must be kept meanwhile. */
  public List<String> problemsOf(Manifest manifest) throws IOException {
    int partition = manifest.partition();
    Map<String, Storage.Entry> files =
        Maps.uniqueIndex(store.storage().list(Layout.directory(partition)), Storage.Entry::name);
    List<String> problems = new ArrayList<>();
    Map<String, SourceFile> sourceFiles =
        Maps.uniqueIndex(manifest.sourceFiles(), SourceFile::name);
    for (String name : Iterables.concat(manifest.documents(), sourceFiles.keySet())) {
      String path = Layout.path(partition, name);
      Storage.Entry file = files.get(name);
      if (file == null || !file.equals(whole.getIfPresent(path)) || store.hasFailed(path)) {
        try {
          check(partition, path, sourceFiles.get(name));
          if (file != null) {
            whole.put(path, file);
          }
        } catch (UnreadableFileException e) {
          problems.add(String.valueOf(e.getMessage()));
        }
      }
    }
    manifest.losses().gaps().stream()
        .filter(Losses.Gap::isOfDayList)
        .map(gap -> "The files for %s are in no list".formatted(Layout.day(gap.from())))
        .forEach(problems::add);
    return problems.stream().map(text -> "Partition " + partition + ": " + text).toList();
  }

  /** Source files are large, so only their indexes are read, unless a read has failed on one. */
  private void check(int partition, String path, @Nullable SourceFile sources) throws IOException {
    if (sources == null) {
      store.check(path);
    } else if (store.hasFailed(path)) {
      store.sources().check(partition, sources);
    } else {
      store.sources().checkIndex(partition, sources);
    }
  }

  /** Has every document read again. */
  public void distrust() {
    whole.invalidateAll();
  }
}
