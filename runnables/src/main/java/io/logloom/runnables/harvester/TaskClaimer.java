package io.logloom.runnables.harvester;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ticker;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.runnables.harvester.HarvestQueue.Entry;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses the tasks of one harvester's threads: fresh jobs before a backfill's, and then the task
 * that has waited longest. One that has failed goes to the back. Safe for many threads.
 */
public final class TaskClaimer {
  /** One thread is kept from backfills, so that a fresh job never waits for them. */
  static final int THREADS = 3;

  /** How long one reading of the queue serves. */
  static final Duration REFRESH = Duration.ofMillis(300);

  private final HarvestQueue queue;
  private final Members members;
  private final String self;
  private final Ticker ticker;
  private final Map<String, Entry> active = new HashMap<>();

  /** The tasks that were tried here and may have no result, the latest last. */
  private final List<HarvestTask> tried = new ArrayList<>();

  private List<Entry> candidates = new ArrayList<>();
  private Deadline refresh;

  public TaskClaimer(HarvestQueue queue, Members members, Member self, Ticker ticker) {
    this.queue = queue;
    this.members = members;
    this.self = self.id();
    this.ticker = ticker;
    this.refresh = Deadline.after(Duration.ZERO, ticker::read);
  }

  /** Whether this harvester does nothing else meanwhile, so that a crash can be put down to it. */
  static boolean runsAlone(Entry entry) {
    return entry.crashes() > 0;
  }

  /** Nothing if no task can be begun now. The caller must pass the result to {@link #ended}. */
  synchronized Optional<Entry> claim() throws IOException {
    if (active.values().stream().anyMatch(TaskClaimer::runsAlone)) {
      return Optional.empty();
    }
    if (refresh.hasPassed()) {
      candidates = unclaimed();
      refresh = Deadline.after(REFRESH, ticker::read);
    }
    long backfills = active.values().stream().filter(entry -> entry.task().backfill()).count();
    for (Iterator<Entry> each = candidates.iterator(); each.hasNext(); ) {
      Entry next = each.next();
      if ((runsAlone(next.claimedBy(self)) && !active.isEmpty())
          || (next.task().backfill() && backfills >= THREADS - 1)) {
        break;
      }
      each.remove();
      Optional<Entry> claimed = queue.change(next, entry -> entry.claimedBy(self));
      if (claimed.isPresent()) {
        active.put(next.task().job(), claimed.get());
        return claimed;
      }
    }
    return Optional.empty();
  }

  /** A task that has no result by now is claimed again. */
  synchronized void ended(Entry entry) {
    active.remove(entry.task().job());
    tried.remove(entry.task());
    tried.add(entry.task());
  }

  /** Gives up the claims, so that an orderly stop does not count as a crash. */
  public void releaseAll() throws IOException {
    for (Entry entry : queue.entries().values()) {
      if (self.equals(entry.harvester()) && entry.result() == null) {
        queue.change(entry, Entry::released);
      }
    }
  }

  private List<Entry> unclaimed() throws IOException {
    List<Entry> open = new ArrayList<>(queue.entries().values());
    open.removeIf(entry -> entry.result() != null || active.containsKey(entry.task().job()));
    tried.retainAll(open.stream().map(Entry::task).toList());
    if (open.isEmpty()) {
      return open;
    }
    // Read after the entries, or a harvester that has just started would seem dead.
    Set<String> live = members.current().stream().map(Member::id).collect(toSet());
    if (!live.remove(self)) {
      // Others take this one for dead or replaced, and would take its tasks away.
      return new ArrayList<>();
    }
    open.removeIf(entry -> entry.harvester() != null && live.contains(entry.harvester()));
    Comparator<HarvestTask> order =
        comparing(HarvestTask::backfill)
            .thenComparingInt(tried::indexOf)
            .thenComparingLong(HarvestTask::queued);
    open.sort(comparing(Entry::task, order));
    return open;
  }
}
