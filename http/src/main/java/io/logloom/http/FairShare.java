package io.logloom.http;

import static java.util.Comparator.comparingInt;

import com.google.common.base.Ticker;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Shares a number of slots among users.
 *
 * <p>A user gets another slot while they hold fewer than a quarter of the free ones. So one user
 * takes a fifth at most, shares shrink as more users come, and the last slots go to those who have
 * none. Requests beyond that wait, and those of the user who holds least go first.
 */
final class FairShare {
  private static final int FREE_FOR_EACH_HELD = 4;
  private static final long POLL_MILLIS = 100;

  /**
   * @param what the plural for what takes a slot
   * @param waiting how many requests may wait, which is shared by the same rule
   * @param patience how long each of them waits
   * @param stall how long a client must have taken nothing before its slot may be given away
   */
  record Limits(String what, int slots, int waiting, Duration patience, Duration stall) {}

  /** A write to a client. */
  interface Sending {
    void run() throws IOException;
  }

  private final Limits limits;
  private final Ticker ticker;
  private final List<Slot> running = new ArrayList<>();
  private final List<Slot> queue = new ArrayList<>();
  private final Multiset<String> held = HashMultiset.create();

  FairShare(Limits limits, Ticker ticker) {
    this.limits = limits;
    this.ticker = ticker;
  }

  /** The most threads that can be in here at once. */
  int threads() {
    return limits.slots() + limits.waiting();
  }

  /** Waits for a slot for the calling thread, or throws {@link ApiException} with the reason. */
  synchronized Slot acquire(String user) throws InterruptedException {
    Slot slot = new Slot(user);
    long alreadyWaiting = queue.stream().filter(other -> other.user.equals(user)).count();
    boolean mayWait = isWithinShare(alreadyWaiting, limits.waiting() - queue.size());
    Deadline deadline = Deadline.after(limits.patience(), ticker::read);
    queue.add(slot);
    try {
      for (admitWaiting(); !slot.admitted; wait(POLL_MILLIS)) {
        if (!mayWait || deadline.hasPassed()) {
          throw refusal(user);
        } else if (!held.contains(user)) {
          cutOffStalled();
        }
      }
      return slot;
    } catch (InterruptedException e) {
      slot.close();
      throw e;
    } finally {
      queue.remove(slot);
    }
  }

  private static boolean isWithinShare(long taken, int free) {
    return taken * FREE_FOR_EACH_HELD < free;
  }

  private void admitWaiting() {
    while (true) {
      Slot next = queue.stream().min(comparingInt(slot -> held.count(slot.user))).orElse(null);
      if (next == null || !isWithinShare(held.count(next.user), limits.slots() - running.size())) {
        return;
      }
      queue.remove(next);
      running.add(next);
      held.add(next.user);
      next.admitted = true;
      notifyAll();
    }
  }

  /** One at a time, and of the user who holds most. Its slot is free once its thread has left. */
  private void cutOffStalled() {
    if (running.stream().noneMatch(Slot::isCutOff)) {
      running.stream()
          .filter(Slot::isStalled)
          .max(comparingInt(slot -> held.count(slot.user)))
          .ifPresent(Slot::cutOff);
    }
  }

  private ApiException refusal(String user) {
    if (!held.contains(user)) {
      return new ApiException(
          ErrorCode.BUSY,
          "The master is serving %d %s of %d other users, which is all that its heap allows. Try again later, or have it started with more heap"
              .formatted(running.size(), limits.what(), held.elementSet().size()));
    }
    long stalled =
        running.stream().filter(slot -> slot.user.equals(user) && slot.isStalled()).count();
    return new ApiException(
        ErrorCode.BUSY,
        "%s has %d of the master's %d %s, which is one user's share now%s. End one, or try again later"
            .formatted(
                user,
                held.count(user),
                limits.slots(),
                limits.what(),
                stalled == 0
                    ? ""
                    : "; %d of them wait for a client that is not reading, such as a pager"
                        .formatted(stalled)));
  }

  /** One request's slot. The thread that acquired it sends through it, and closes it. */
  final class Slot implements AutoCloseable {
    private final String user;
    private final Thread thread = Thread.currentThread();
    private boolean admitted;
    private boolean sending;
    private long sendingSince;
    private boolean cutOff;

    private Slot(String user) {
      this.user = user;
    }

    /** Fails if the slot is given away while the write is blocked. */
    void send(Sending write) throws IOException {
      setSending(true);
      try {
        write.run();
      } finally {
        setSending(false);
      }
      if (isCutOff()) {
        throw new IOException("The client took nothing, and another user needed the slot");
      }
    }

    @Override
    public void close() {
      synchronized (FairShare.this) {
        if (running.remove(this)) {
          held.remove(user);
          admitWaiting();
        }
      }
    }

    private synchronized void setSending(boolean now) {
      sending = now;
      sendingSince = ticker.read();
      if (cutOff) {
        // The interrupt was for the write, and must not break the cleaning up that follows.
        Thread.interrupted();
      }
    }

    private synchronized boolean isStalled() {
      return sending && ticker.read() - sendingSince >= limits.stall().toNanos();
    }

    private synchronized boolean isCutOff() {
      return cutOff;
    }

    /** An interrupt ends Undertow's wait for the client. */
    private synchronized void cutOff() {
      if (isStalled()) {
        cutOff = true;
        thread.interrupt();
      }
    }
  }
}
