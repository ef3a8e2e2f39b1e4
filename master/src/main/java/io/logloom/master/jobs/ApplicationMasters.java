package io.logloom.master.jobs;

import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells by its id whether a container ran its job's application master. In an attempt that the
 * catalog does not know, such as one that begins later, that is taken to be the first container.
 */
public final class ApplicationMasters implements Predicate<String> {
  private final List<String> known;

  public ApplicationMasters(List<Attempt> attempts) {
    known = attempts.stream().map(Attempt::container).filter(Objects::nonNull).toList();
  }

  /** {@code job} is null if only the job's logs are known. */
  public static ApplicationMasters of(@Nullable JobEntry job, JobRecorder recorder)
      throws IOException {
    return new ApplicationMasters(job == null ? List.of() : recorder.diagnostics(job).attempts());
  }

  @Override
  public boolean test(String container) {
    return known.contains(container)
        || (YarnId.parse(container)
                .filter(id -> id.isContainer() && id.containerNumber() == 1)
                .isPresent()
            && known.stream().noneMatch(master -> attemptOf(master).equals(attemptOf(container))));
  }

  private static String attemptOf(String container) {
    return container.replaceFirst(".*_(\\d+)_\\d+$", "$1");
  }
}
