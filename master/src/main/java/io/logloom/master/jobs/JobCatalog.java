package io.logloom.master.jobs;

import static java.util.Comparator.comparing;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Retention;
import io.logloom.master.jobs.JobIndex.EntryKey;
import io.logloom.store.storage.Storage;
import io.logloom.time.BackgroundCall;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All jobs whose logs are kept, whoever may read them. A change shows on this master at once, and
 * is saved within seconds. Safe for many threads.
 */
public final class JobCatalog {
  /** An entry takes about 500 bytes, so these fill a quarter of the heap. */
  public static final int JOBS_IN_HEAP = (int) (Runtime.getRuntime().maxMemory() / 4 / 500);

  private static final Logger LOG = LoggerFactory.getLogger(JobCatalog.class);
  private static final Duration LAST_SAVE_WAIT = Duration.ofSeconds(3);
  private static final Duration SYNC_PAUSE = Duration.ofSeconds(1);
  private static final Duration PURGE_PAUSE = Duration.ofMinutes(10);
  private static final Duration LOAD_WAIT = Duration.ofSeconds(10);

  private final JobIndex index = new JobIndex();
  private final CatalogStore store;
  private final IOSupplier<Retention> retention;
  private final LongPredicate awaitsHarvest;
  private final int maxJobs;
  private final InstantSource clock;
  private final CountDownLatch firstAttempt = new CountDownLatch(1);
  private volatile boolean isLoaded;
  private volatile String problem = "it is still being read";

  private final Queue<EntryKey> redacted = new ConcurrentLinkedQueue<>();

  // Only sync uses these.
  private List<Retention.Deletion> appliedDeletions = List.of();
  private long purgedAt = Long.MIN_VALUE;
  private Set<EntryKey> dropped = new HashSet<>();

  /**
   * @param awaitsHarvest whether a job that ended at this time will be harvested. A running job
   *     ends at {@link Long#MAX_VALUE}
   */
  public JobCatalog(
      Storage storage,
      IOSupplier<Retention> retention,
      LongPredicate awaitsHarvest,
      int maxJobs,
      InstantSource clock) {
    this.store = new CatalogStore(new CatalogFiles(storage), index, clock);
    this.retention = retention;
    this.awaitsHarvest = awaitsHarvest;
    this.maxJobs = maxJobs;
    this.clock = clock;
  }

  /**
   * Loads and saves in the background, so that a master starts while HDFS is down. Closing the
   * result saves the last changes.
   */
  public Closeable start(BooleanSupplier leading) {
    PeriodicTask task =
        new PeriodicTask("sync the job catalog", () -> sync(leading.getAsBoolean()));
    task.every(SYNC_PAUSE);
    return () -> {
      try (task) {
        BackgroundCall.start("save-job-catalog", store::flush).get(LAST_SAVE_WAIT);
      } catch (ExecutionException | TimeoutException e) {
        LOG.warn("The latest changes to the job catalog are not saved", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  /** Reads the other masters' changes, and saves this one's. The leader also compacts the files. */
  public synchronized void sync(boolean leading) throws IOException {
    try {
      store.refresh();
      isLoaded = true;
      problem = "";
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
      throw e;
    } finally {
      firstAttempt.countDown();
    }
    store.flush();
    Retention rules = retention.get();
    long now = clock.millis();
    // A backfill can find more jobs between two purges than the heap holds.
    if (now - PURGE_PAUSE.toMillis() >= purgedAt
        || index.size() > maxJobs + maxJobs / 10
        || !rules.deletions().equals(appliedDeletions)) {
      drop(new JobExpiry(rules, now));
      appliedDeletions = rules.deletions();
      purgedAt = now;
    }
    Iterables.consumingIterable(redacted).forEach(dropped::add);
    if (leading) {
      store.compact(dropped);
      dropped.clear();
    }
  }

  private void drop(JobExpiry expiry) {
    // A standby never compacts, and must not remember what the leader has removed long since.
    dropped = store.storedAmong(dropped);
    dropped.addAll(index.removeIf(job -> expiry.isGone(job) && !expiry.wouldReturn(job)));
    dropped.addAll(index.eraseTextsIf(expiry::isGone));
    dropped.addAll(dropOldest());
  }

  private Set<EntryKey> dropOldest() {
    if (index.size() <= maxJobs) {
      return Set.of();
    }
    // Those that only files name go first, since a user can make any number of them.
    Comparator<JobEntry> order = comparing(JobEntry::fromYarn).thenComparingLong(JobEntry::started);
    List<JobEntry> all = index.entries().sorted(order).toList();
    JobEntry firstKept = all.get(all.size() - maxJobs);
    return index.removeIf(job -> job.hasEnded() && order.compare(job, firstKept) < 0);
  }

  /** Until it is, the methods that read wait for a moment, and then throw. */
  public boolean isLoaded() {
    return isLoaded;
  }

  /** In no order. Use the stream on one thread. */
  public Stream<JobEntry> jobs() throws IOException {
    return kept(index::entries);
  }

  /** The ResourceManager's job with this application id, or else each user's that files name. */
  public List<JobEntry> withId(String id) throws IOException {
    return kept(() -> index.withId(id)).toList();
  }

  public Optional<JobEntry> find(String id, String user) throws IOException {
    return withId(id).stream().filter(job -> job.user().equals(user)).findAny();
  }

  /** False if no job has this name. It costs no more than a look-up in a hash table. */
  boolean mayHaveName(String name) {
    return !isLoaded || index.hasName(name);
  }

  /** Redacted as it was when it was stored; see {@link JobRecorder#diagnostics}. */
  JobDiagnostics diagnostics(JobEntry job) throws IOException {
    return store.diagnostics(EntryKey.of(job));
  }

  /** What its users are told of the job's harvest. */
  public Harvest.State harvestState(JobEntry job) {
    if (job.harvest() != null) {
      Harvest.State state = job.harvest().state();
      return state == Harvest.State.AWAITED && !awaitsHarvest.test(Long.MAX_VALUE)
          ? Harvest.State.OFF
          : state;
    }
    return job.fromYarn() && awaitsHarvest.test(job.hasEnded() ? job.finished() : Long.MAX_VALUE)
        ? Harvest.State.AWAITED
        : Harvest.State.OFF;
  }

  /** For the leader. Returns the new entry, or nothing if the job has gone. */
  public Optional<JobEntry> setHarvest(JobEntry job, Harvest harvest) {
    return update(job, entry -> harvest.equals(entry.harvest()) ? entry : entry.with(harvest));
  }

  /** What any answer from the catalog may lack. */
  public List<String> notices() {
    List<String> notices = new ArrayList<>(store.notices());
    if (!problem.isEmpty()) {
      notices.add("Recent changes to the job catalog may be missing: " + problem);
    }
    return notices;
  }

  /** What a list that goes back to the oldest job lacks. */
  public Optional<String> overflow() {
    return Optional.of(
            "Older jobs are missing, since the catalog holds about %d; give the master more heap"
                .formatted(maxJobs))
        .filter(any -> index.size() >= maxJobs);
  }

  /** Merges a version of an entry, and returns the result. A new one that is gone is not kept. */
  JobEntry add(StoredJob job) throws IOException {
    requireLoaded();
    boolean isNew = index.slot(EntryKey.of(job.entry())).isEmpty();
    return isNew && expiry().isGone(job.entry()) ? job.entry() : index.add(job);
  }

  /** Merges a version that hides more, and has the files with earlier versions rewritten. */
  void addRedacted(StoredJob job) throws IOException {
    add(job);
    redacted.add(EntryKey.of(job.entry()));
  }

  /** The change runs under a lock, on the entry as it is now. */
  Optional<JobEntry> update(JobEntry job, UnaryOperator<JobEntry> change) {
    return index.update(EntryKey.of(job), change);
  }

  /** As {@link #withId}, with the entries that are gone but not yet dropped. */
  List<JobEntry> versionsOf(String id) throws IOException {
    requireLoaded();
    return index.withId(id).toList();
  }

  List<JobEntry> running() throws IOException {
    requireLoaded();
    return index.entries().filter(job -> !job.hasEnded()).toList();
  }

  JobExpiry expiry() throws IOException {
    return new JobExpiry(retention.get(), clock.millis());
  }

  private Stream<JobEntry> kept(IOSupplier<Stream<JobEntry>> entries) throws IOException {
    requireLoaded();
    Predicate<JobEntry> isGone = expiry()::isGone;
    return entries.get().filter(isGone.negate());
  }

  private void requireLoaded() throws IOException {
    if (!Uninterruptibles.awaitUninterruptibly(firstAttempt, LOAD_WAIT) || !isLoaded) {
      throw new IOException("The job catalog is not available: " + problem);
    }
  }
}
