package io.logloom.store.inspect;

import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.counts.Span;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.manifest.SourceFile;
import io.logloom.store.owner.SealedTree;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.GroupIndex;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.IORunnable;

/** Reads every byte that manifests name, and collects what is wrong. For one thread. */
public final class Verifier {
  private final Store store;
  private final List<String> problems = new ArrayList<>();
  private long files;
  private long events;
  private long sealedBytes;

  /** What was checked, and found. */
  public record Report(
      long files, long recentFiles, long events, long sealedBytes, List<String> problems) {}

  /**
   * The store should be {@linkplain Store#uncached uncached}: a cache would hide damage to what it
   * has read before.
   */
  public Verifier(Store store) {
    this.store = store;
  }

  public Report verify(List<Manifest> manifests) throws IOException {
    Set<String> expected = new HashSet<>();
    for (Manifest manifest : manifests) {
      int partition = manifest.partition();
      noting(() -> store.sources().listOf(manifest));
      for (SourceFile file : manifest.sourceFiles()) {
        noting(() -> store.sources().check(partition, file));
      }
      for (Span span : manifest.counts().spans()) {
        for (String document : span.documents()) {
          noting(() -> store.countTable(partition, document));
        }
      }
      for (RecentFile file : manifest.recent()) {
        noting(() -> check(store.locate(partition, file), stream -> manifest.isLive(file, stream)));
      }
      for (var day : manifest.days().entrySet()) {
        List<SealedFile> sealed;
        try {
          sealed = store.sealedFiles(partition, day.getValue());
          sealedBytes += sealed.stream().mapToLong(SealedFile::size).sum();
        } catch (UnreadableFileException e) {
          problems.add(String.valueOf(e.getMessage()));
          // Its files are no strays, and one of them may be why the list cannot be rebuilt.
          sealed = SealedTree.filesOf(store, manifest, day.getKey());
        }
        for (SealedFile file : sealed) {
          expected.add(file.path());
          noting(() -> check(store.locate(partition, file), stream -> true));
        }
      }
      manifest.moves().forEach(move -> expected.add(move.from()));
    }
    findStrays("", manifests, expected);
    return new Report(
        files,
        manifests.stream().mapToLong(manifest -> manifest.recent().size()).sum(),
        events,
        sealedBytes,
        problems);
  }

  private void check(FileLocation location, Predicate<StreamId> live) throws IOException {
    files++;
    EventFile file = store.read(location);
    noting(file::checkIndexes);
    List<GroupIndex> groups = file.footer().groups();
    for (int group = 0; group < groups.size(); group++) {
      List<StreamSummary> streams = groups.get(group).streams();
      if (file.readRows(group).size() != streams.stream().mapToLong(StreamSummary::events).sum()) {
        problems.add(
            "%s is damaged: row group %d differs from its index".formatted(location.path(), group));
      }
      events +=
          streams.stream()
              .filter(part -> live.test(part.stream()))
              .mapToLong(StreamSummary::events)
              .sum();
    }
  }

  /** Files sealed after the manifests were read are not strays, and nor are other people's. */
  private void findStrays(String directory, List<Manifest> manifests, Set<String> expected)
      throws IOException {
    for (Storage.Entry entry : store.storage().list(directory)) {
      String path = directory + entry.name();
      if (entry.directory() && entry.name().contains("=")) {
        findStrays(path + "/", manifests, expected);
      } else if (!expected.contains(path)
          && manifests.stream()
              .anyMatch(
                  manifest ->
                      Layout.isSealedBy(manifest.partition(), manifest.sequence(), entry.name()))) {
        problems.add(
            path + " is in no manifest, so other engines see events that Logloom does not");
      }
    }
  }

  private void noting(IORunnable check) throws IOException {
    try {
      check.run();
    } catch (UnreadableFileException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }
}
