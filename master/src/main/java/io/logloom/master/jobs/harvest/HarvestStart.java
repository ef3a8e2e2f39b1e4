package io.logloom.master.jobs.harvest;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.coordination.Znode;
import java.io.IOException;
import java.time.InstantSource;
import org.apache.commons.io.function.IOSupplier;

/** The time from which jobs that end are harvested: when a harvester was first asked for. */
public final class HarvestStart {
  private record Stored(long time) {}

  private static final Stored NEVER = new Stored(Long.MAX_VALUE);

  private final Znode<Stored> znode;
  private final IOSupplier<Integer> requested;
  private final InstantSource clock;
  private volatile long time;

  public HarvestStart(Coordination session, IOSupplier<Integer> requested, InstantSource clock)
      throws IOException {
    this.znode = new Znode<>(session.of(Role.HARVESTER), "/start", NEVER);
    this.requested = requested;
    this.clock = clock;
    refresh();
  }

  /** Whether a job that ends at this time is harvested. None is while no harvester is asked for. */
  public boolean includes(long finished) {
    return isOn() && finished >= time;
  }

  long time() {
    return time;
  }

  boolean isOn() {
    return time != NEVER.time();
  }

  void refresh() throws IOException {
    if (requested.get() == 0) {
      time = NEVER.time();
      return;
    }
    if (znode.read().equals(NEVER)) {
      znode.update(stored -> stored.equals(NEVER) ? new Stored(clock.millis()) : stored);
    }
    time = znode.read().time();
  }
}
