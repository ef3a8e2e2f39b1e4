package io.logloom.runnables.harvester;

import io.logloom.client.LogloomException;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.PlacementRule;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Places the containers of one task by the master's own rule, without asking the master. */
public final class TaskPlacer implements Placer {
  /** The numbers that a source has used in the store, or in Kafka beyond it. */
  public interface StoredNumbers {
    NumberSet of(StreamId stream, long source) throws IOException;
  }

  /** What the placers of all tasks share. */
  public record Factory(
      PlacementRule rule,
      IOSupplier<Retention> retention,
      StoredNumbers numbers,
      InstantSource clock) {}

  /** A made-up file can hold any number of choices. */
  private static final int MAX_KNOWN = 1_000;

  private final Factory shared;
  private final HarvestTask task;
  private final Retention retention;
  private final Map<StreamChoice, Placement> known = new HashMap<>();
  private JobPlacement placement;

  TaskPlacer(Factory shared, HarvestTask task) throws IOException {
    this.shared = shared;
    this.task = task;
    this.retention = shared.retention().get();
    this.placement = task.placement();
  }

  /** The job's, which the first accepted choice changes. */
  JobPlacement placement() {
    return placement;
  }

  /**
   * The time before which a stream's events are not sent, so that nothing deleted or expired comes
   * back. A later job may log any times that it likes. When a backfill's job began is not known.
   */
  long cutoff(StreamId stream) {
    long cutoff = retention.cutoff(stream, shared.clock().millis());
    return task.backfill() || task.started() < cutoff ? cutoff : 0;
  }

  /** Takes a container's choice as the job's, if it holds. Any other leaves the job undecided. */
  void offer(StreamChoice choice) {
    if (choice.namespace() != null && decision(choice).accepted()) {
      decide(choice);
    }
  }

  @Override
  public Optional<Placement> place(String job, StreamChoice choice, @Nullable FileOwner owner) {
    Placement placed = known.get(choice);
    if (placed == null) {
      placed = decide(choice);
      known.put(choice, placed);
    }
    return Optional.of(placed);
  }

  private PlacementRule.Decision decision(StreamChoice choice) {
    try {
      var names =
          new PlacementRule.Choice(choice.namespace(), choice.application(), choice.program());
      return shared.rule().place(placement, names);
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  private Placement decide(StreamChoice choice) {
    PlacementRule.Decision decision = decision(choice);
    if (!decision.job().equals(placement) || known.size() >= MAX_KNOWN) {
      placement = decision.job();
      known.clear();
    }
    Scope scope = decision.scope();
    return new Placement(
        scope.namespace(),
        Objects.requireNonNull(scope.application()),
        scope.program(),
        decision.accepted(),
        task.partitions(),
        task.storedInDefault(),
        false);
  }

  @Override
  public NumberSet seenNumbers(StreamId stream, long source) {
    try {
      return shared.numbers().of(stream, source);
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  /** An {@link IOException} would be taken for the file's fault. */
  private static LogloomException unavailable(IOException cause) {
    return new LogloomException(
        LogloomException.UNAVAILABLE, String.valueOf(cause.getMessage()), cause);
  }
}
