package io.logloom.fileinput.job;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.record.StreamId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows where jobs' files belong. Both methods throw {@link io.logloom.client.LogloomException}
 * while they cannot tell.
 */
public interface Placer {
  /**
   * The placement of a container's files, or nothing if the job has no known owner. It is called
   * for each container, so it should remember its answers.
   *
   * @param job the id of a YARN application
   * @param owner whose the files are, which counts if YARN has forgotten the job
   */
  Optional<Placement> place(String job, StreamChoice choice, @Nullable String owner);

  /**
   * The numbers that savers would drop of a source, in whichever partition has it. It is called
   * only for a placement that is {@code storedInDefault}, and then for each file.
   */
  NumberSet seenNumbers(StreamId stream, long source);
}
