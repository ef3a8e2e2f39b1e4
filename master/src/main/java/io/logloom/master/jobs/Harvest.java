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
 * @param read the files that have been read, by their paths. Every entry is in memory, so it is
 *     empty unless open
 */
public record Harvest(
    State state,
    boolean backfill,
    boolean open,
    long at,
    @Nullable String problem,
    Map<String, ReadFile> read) {

  /** The API gives these in lower case. */
  public enum State {
    OFF,
    AWAITED,
    FAILED,
    DONE
  }

  /** A file as it was read, and what was wrong with it, if anything was. */
  public record ReadFile(long length, @Nullable String problem) {}

  public Harvest {
    read = open ? Map.copyOf(read) : Map.of();
  }

  /** For a job of which nothing has been read. */
  public static Harvest awaited(boolean backfill, long at) {
    return new Harvest(State.AWAITED, backfill, true, at, null, Map.of());
  }

  public Harvest with(State next, boolean stillOpen, @Nullable String why) {
    return new Harvest(next, backfill, stillOpen, at, why, read);
  }

  public Harvest with(Map<String, ReadFile> files, long time) {
    return new Harvest(state, backfill, open, time, problem, files);
  }
}
