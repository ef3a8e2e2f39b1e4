package io.logloom.master.jobs;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the harvest of a job's aggregated logs stands.
 *
 * @param backfill whether its events count as imported
 * @param open whether late or rolled files are still looked for
 * @param at when logs were last stored, or a backfill asked for them, in epoch milliseconds. The
 *     job's entry is kept as long as an event that was received then
 * @param problem why it failed or waits, for the job's readers
 * @param read the files that have been read. Every entry is in memory, so it is empty unless open
 */
public record Harvest(
    State state,
    boolean backfill,
    boolean open,
    long at,
    @Nullable String problem,
    Map<String, Long> read) {
  /** The API gives these in lower case. */
  public enum State {
    OFF,
    AWAITED,
    FAILED,
    DONE
  }

  public Harvest {
    read = Map.copyOf(read);
  }
}
