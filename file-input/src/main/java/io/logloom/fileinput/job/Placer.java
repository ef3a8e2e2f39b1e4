package io.logloom.fileinput.job;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.record.StreamId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows where jobs' files belong. Its methods throw {@link io.logloom.client.LogloomException}
 * while they cannot tell.
 */
public interface Placer {
  /**
   * The placement of a container's files, or nothing if the job has no known owner. It is called
   * for each container, so it should remember its answers.
   *
   * @param job the id of a YARN application
   */
  Optional<Placement> place(String job, StreamChoice choice, @Nullable FileOwner owner);

  /**
   * Whether the container's files should not be placed yet, because another container may still
   * choose their namespace. Only the agent can wait.
   */
  default boolean awaitsChoice(ContainerPath container, StreamChoice choice) {
    return false;
  }

  /**
   * The numbers that savers would drop of a source, in whichever partition has it. It is called
   * only for a placement that is {@code storedInDefault}, and then for each file.
   */
  NumberSet seenNumbers(StreamId stream, long source);
}
