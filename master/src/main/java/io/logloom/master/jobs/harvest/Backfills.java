package io.logloom.master.jobs.harvest;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.coordination.Znode;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The latest backfill. Any master stores the request, and the leader carries it out. */
public final class Backfills {
  private static final Backfill NONE = new Backfill(0, 0, null, Progress.SCANNING);

  /** Of the jobs that ended from {@code since} on. Times are epoch milliseconds. */
  public record Backfill(long requested, long since, @Nullable String user, Progress progress) {}

  /**
   * How far a backfill has come.
   *
   * @param scanned whether the jobs have been found. The counts of them are 0 until then
   * @param skippedUsers how many users' directories could not be listed
   */
  public record Progress(boolean scanned, long found, long awaited, long failed, int skippedUsers) {
    static final Progress SCANNING = new Progress(false, 0, 0, 0, 0);

    public boolean isOver() {
      return scanned && awaited == 0;
    }
  }

  private final Znode<Backfill> znode;

  public Backfills(Coordination session) {
    this.znode = new Znode<>(session.of(Role.HARVESTER), "/backfill", NONE);
  }

  public Optional<Backfill> latest() throws IOException {
    return Optional.of(znode.read()).filter(stored -> !stored.equals(NONE));
  }

  /** The jobs that an earlier one has found are still harvested. Nothing while one is scanning. */
  public Optional<Backfill> request(long now, long since, @Nullable String user)
      throws IOException {
    Backfill next = new Backfill(now, since, user, Progress.SCANNING);
    znode.update(stored -> stored.equals(NONE) || stored.progress().scanned() ? next : stored);
    return latest()
        .filter(
            stored ->
                stored.requested() == now
                    && stored.since() == since
                    && Objects.equals(stored.user(), user));
  }

  /** Does nothing if there is a later request. */
  void report(Backfill of, Progress progress) throws IOException {
    Backfill next = new Backfill(of.requested(), of.since(), of.user(), progress);
    if (!next.equals(of)) {
      znode.update(stored -> stored.equals(of) ? next : stored);
    }
  }
}
