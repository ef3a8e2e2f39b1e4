package io.logloom.master.jobs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import io.logloom.master.jobs.JobIndex.EntryKey;
import io.logloom.master.jobs.JobIndex.Slot;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** Keeps a {@link JobIndex} and the catalog's files in step. Safe for many threads. */
final class CatalogStore {
  /** One job's diagnostics cost a read of their whole file. */
  private static final int MAX_FILE_LENGTH = 2_000_000;

  private static final int MAX_SMALL_FILES = 16;
  private static final Duration REREAD_PAUSE = Duration.ofMinutes(1);
  private static final Duration STAGED_LIFETIME = Duration.ofHours(1);

  private record Contents(List<EntryKey> keys, boolean isSmall) {}

  private record Failure(String notice, long at) {}

  private final CatalogFiles files;
  private final JobIndex index;
  private final InstantSource clock;
  private final SortedMap<String, Contents> known = new TreeMap<>();
  private final Map<String, Failure> failed = new ConcurrentSkipListMap<>();
  private long sequence;

  CatalogStore(CatalogFiles files, JobIndex index, InstantSource clock) {
    this.files = files;
    this.index = index;
    this.clock = clock;
  }

  /** One for each file that cannot be read. */
  List<String> notices() {
    return failed.values().stream().map(Failure::notice).toList();
  }

  /** Reads the files that other masters have written. */
  synchronized void refresh() throws IOException {
    boolean isCurrent;
    do {
      isCurrent = true;
      List<String> names = files.names();
      known.keySet().retainAll(Set.copyOf(names));
      failed.keySet().retainAll(Set.copyOf(names));
      for (String name : names) {
        sequence = Math.max(sequence, CatalogFiles.sequenceOf(name));
        if (!known.containsKey(name) && !isResting(name)) {
          try {
            read(name).ifPresent(jobs -> absorb(name, jobs));
          } catch (FileNotFoundException e) {
            // A compaction has replaced it since the listing.
            isCurrent &= files.names().contains(name);
          }
        }
      }
    } while (!isCurrent);
  }

  /** Writes this master's changes, and counts them. If that fails, the next call writes them. */
  synchronized int flush() throws IOException {
    List<StoredJob> changed = index.takeUnsaved();
    try {
      Writer writer = new Writer();
      for (StoredJob job : changed) {
        writer.add(job);
      }
      writer.finish();
      return changed.size();
    } catch (IOException | RuntimeException e) {
      changed.forEach(index::add);
      throw e;
    }
  }

  /**
   * Merges the small files once there are many, and rewrites every file with an entry that the
   * index has {@code dropped} or erased. Any master may, since it deletes only what it has copied.
   */
  synchronized void compact(Set<EntryKey> dropped) throws IOException {
    boolean merges = known.values().stream().filter(Contents::isSmall).count() > MAX_SMALL_FILES;
    Predicate<Contents> isOutdated =
        file -> !dropped.isEmpty() && file.keys().stream().anyMatch(dropped::contains);
    rewrite(
        new TreeMap<>(
            Maps.filterValues(known, file -> (merges && file.isSmall()) || isOutdated.test(file))));
    if (!dropped.isEmpty()) {
      files.deleteStaged(clock.millis() - STAGED_LIFETIME.toMillis());
    }
  }

  /** Those of the keys that a file still has. */
  synchronized Set<EntryKey> storedAmong(Set<EntryKey> keys) {
    return known.values().stream()
        .flatMap(file -> file.keys().stream())
        .filter(keys::contains)
        .collect(toCollection(HashSet::new));
  }

  JobDiagnostics diagnostics(EntryKey key) throws IOException {
    try {
      return readDiagnostics(key);
    } catch (FileNotFoundException e) {
      refresh();
      return readDiagnostics(key);
    }
  }

  private JobDiagnostics readDiagnostics(EntryKey key) throws IOException {
    Slot slot = index.slot(key).orElse(null);
    if (slot == null || slot.file() == null) {
      return requireNonNullElse(slot == null ? null : slot.unsaved(), JobDiagnostics.NONE);
    }
    return diagnosticsIn(files.read(slot.file())).getOrDefault(key, JobDiagnostics.NONE);
  }

  private static Map<EntryKey, JobDiagnostics> diagnosticsIn(List<StoredJob> jobs) {
    Map<EntryKey, JobDiagnostics> found = new HashMap<>();
    for (StoredJob job : jobs) {
      if (job.diagnostics() != null) {
        found.put(EntryKey.of(job.entry()), job.diagnostics());
      }
    }
    return found;
  }

  /** Entries are copied from memory, so an input that is damaged by now costs only diagnostics. */
  private void rewrite(SortedMap<String, Contents> inputs) throws IOException {
    Set<String> unread = new HashSet<>(inputs.keySet());
    Set<EntryKey> copied = new HashSet<>();
    Writer writer = new Writer();
    for (var input : inputs.entrySet()) {
      String name = input.getKey();
      unread.remove(name);
      Map<EntryKey, JobDiagnostics> stored = diagnosticsIn(read(name).orElse(List.of()));
      for (EntryKey key : input.getValue().keys()) {
        Slot slot = index.slot(key).orElse(null);
        // An entry waits for the input that has its diagnostics.
        if (slot != null && !unread.contains(slot.file()) && copied.add(key)) {
          JobDiagnostics kept = name.equals(slot.file()) ? stored.get(key) : slot.unsaved();
          writer.add(new StoredJob(slot.entry(), kept));
        }
      }
    }
    writer.finish();
    // Oldest first, so that a crash leaves no entry's earlier version without its later one.
    for (String name : inputs.keySet()) {
      if (!failed.containsKey(name)) {
        files.delete(name);
      }
      known.remove(name);
    }
  }

  private boolean isResting(String name) {
    Failure failure = failed.get(name);
    return failure != null && clock.millis() - failure.at() < REREAD_PAUSE.toMillis();
  }

  /** Nothing, with a notice, for a file that is there but cannot be read. */
  private Optional<List<StoredJob>> read(String name) throws IOException {
    try {
      List<StoredJob> jobs = files.read(name);
      failed.remove(name);
      return Optional.of(jobs);
    } catch (FileNotFoundException | InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      String notice =
          "Some jobs may be missing. The store's file %s cannot be read; delete it if it cannot be restored. %s"
              .formatted(CatalogFiles.path(name), e.getMessage());
      failed.put(name, new Failure(notice, clock.millis()));
      return Optional.empty();
    }
  }

  private void absorb(String name, List<StoredJob> jobs) {
    List<EntryKey> keys = jobs.stream().map(job -> EntryKey.of(index.merge(job, name))).toList();
    long length = jobs.stream().mapToLong(StoredJob::length).sum();
    known.put(name, new Contents(keys, length < MAX_FILE_LENGTH / 2));
  }

  /** Writes entries to as many files as they need. */
  private final class Writer {
    private final List<StoredJob> jobs = new ArrayList<>();
    private int length;

    void add(StoredJob job) throws IOException {
      jobs.add(job);
      length += job.length();
      if (length >= MAX_FILE_LENGTH) {
        finish();
      }
    }

    void finish() throws IOException {
      if (!jobs.isEmpty()) {
        absorb(files.write(++sequence, jobs), jobs);
        jobs.clear();
        length = 0;
      }
    }
  }
}
