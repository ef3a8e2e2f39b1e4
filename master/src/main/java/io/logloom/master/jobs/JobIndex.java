package io.logloom.master.jobs;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog's entries in memory. Safe for many threads, and a read takes no lock. */
final class JobIndex {
  /** Identifies an entry. */
  record EntryKey(String id, String user) {
    static EntryKey of(JobEntry job) {
      return new EntryKey(job.id(), job.user());
    }
  }

  /**
   * An entry, and where its latest diagnostics are.
   *
   * @param seen of those diagnostics, or 0 if it has none
   * @param file has them, unless they are {@code unsaved}
   */
  record Slot(JobEntry entry, long seen, @Nullable String file, @Nullable JobDiagnostics unsaved) {
    Slot with(JobEntry next) {
      return new Slot(next, seen, file, unsaved);
    }

    /** Of two files with the same diagnostics, the later one has replaced the earlier. */
    Slot with(JobDiagnostics other, @Nullable String otherFile) {
      boolean isCopy = otherFile != null && (file == null || otherFile.compareTo(file) > 0);
      return other.seen() > seen || (other.seen() == seen && isCopy)
          ? new Slot(entry, other.seen(), otherFile, otherFile == null ? other : null)
          : this;
    }
  }

  private final Map<String, List<Slot>> byId = new ConcurrentHashMap<>();
  private final Multiset<String> names = ConcurrentHashMultiset.create();
  private final Set<EntryKey> unsaved = new HashSet<>();

  int size() {
    return byId.size();
  }

  boolean hasName(String name) {
    return names.contains(name);
  }

  Optional<Slot> slot(EntryKey key) {
    return slots(key.id()).stream().filter(slot -> slot.entry.user().equals(key.user())).findAny();
  }

  /** The ResourceManager's entry if there is one, and else each user's. */
  Stream<JobEntry> withId(String id) {
    return trusted(slots(id));
  }

  /** As {@link #withId} for each id. */
  Stream<JobEntry> entries() {
    return byId.values().stream()
        .mapMulti(
            (slots, out) -> {
              if (slots.size() == 1) {
                out.accept(slots.get(0).entry);
              } else {
                trusted(slots).forEach(out);
              }
            });
  }

  /** Merges a version that this master has made, and returns the result. */
  synchronized JobEntry add(StoredJob job) {
    unsaved.add(EntryKey.of(job.entry()));
    return merge(job, null);
  }

  /** Does nothing if the entry has gone. */
  synchronized Optional<JobEntry> update(EntryKey key, UnaryOperator<JobEntry> change) {
    return slot(key)
        .map(
            slot -> {
              JobEntry next = change.apply(slot.entry);
              return next.equals(slot.entry) ? next : add(new StoredJob(next, null));
            });
  }

  /** Merges a version that this file has. */
  synchronized JobEntry merge(StoredJob job, @Nullable String file) {
    JobEntry entry = job.entry();
    Optional<Slot> before = slot(EntryKey.of(entry));
    Slot slot =
        before.map(old -> old.with(old.entry.merge(entry))).orElse(new Slot(entry, 0, null, null));
    Slot next = job.diagnostics() == null ? slot : slot.with(job.diagnostics(), file);
    put(next);
    return next.entry;
  }

  private void put(Slot next) {
    JobEntry job = next.entry;
    names.add(job.name());
    slot(EntryKey.of(job)).ifPresent(old -> names.remove(old.entry.name()));
    Stream<Slot> others =
        slots(job.id()).stream().filter(other -> !other.entry.user().equals(job.user()));
    byId.put(job.id(), List.of(Stream.concat(others, Stream.of(next)).toArray(Slot[]::new)));
  }

  /** Returns the keys of those that it removed. */
  synchronized Set<EntryKey> removeIf(Predicate<JobEntry> isGone) {
    Set<EntryKey> removed = new HashSet<>();
    byId.forEach(
        (id, slots) -> {
          // What the ResourceManager's entry hid must not appear when that entry goes.
          boolean all = trusted(slots).allMatch(isGone);
          Predicate<Slot> goes = slot -> all || (!slot.entry.fromYarn() && isGone.test(slot.entry));
          for (Slot slot : slots.stream().filter(goes).toList()) {
            names.remove(slot.entry.name());
            removed.add(EntryKey.of(slot.entry));
          }
          if (all) {
            byId.remove(id);
          } else if (slots.size() > 1) {
            byId.put(id, slots.stream().filter(goes.negate()).toList());
          }
        });
    return removed;
  }

  /** Takes the name, tags and diagnostics from these entries. Returns those that had any. */
  synchronized Set<EntryKey> eraseTextsIf(Predicate<JobEntry> wanted) {
    Set<EntryKey> erased = new HashSet<>();
    for (Slot slot : byId.values().stream().flatMap(List::stream).toList()) {
      JobEntry job = slot.entry;
      if ((slot.seen > 0 || !job.name().isEmpty()) && wanted.test(job)) {
        JobReport blank = job.report().withTexts(text -> "").seenAt(job.report().seen() + 1);
        put(new Slot(job.with(blank), 0, null, null));
        erased.add(EntryKey.of(job));
      }
    }
    return erased;
  }

  /** The entries that have changed since the last call. Add them again if they cannot be saved. */
  synchronized List<StoredJob> takeUnsaved() {
    List<StoredJob> changed =
        unsaved.stream()
            .flatMap(key -> slot(key).stream())
            .map(slot -> new StoredJob(slot.entry, slot.unsaved))
            .toList();
    unsaved.clear();
    return changed;
  }

  private List<Slot> slots(String id) {
    return byId.getOrDefault(id, List.of());
  }

  private static Stream<JobEntry> trusted(List<Slot> slots) {
    boolean isKnownToYarn = slots.stream().anyMatch(slot -> slot.entry.fromYarn());
    return slots.stream().map(Slot::entry).filter(job -> !isKnownToYarn || job.fromYarn());
  }
}
