package io.logloom.master.jobs;

import static java.util.Comparator.comparing;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.logloom.client.api.Explanation.State;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What YARN said of a job. Times are in epoch milliseconds.
 *
 * @param finished 0 while the job runs
 * @param seen when a master asked
 */
public record JobReport(
    String name,
    String queue,
    String type,
    List<String> tags,
    State state,
    long started,
    long finished,
    Source source,
    long seen) {
  static final Comparator<JobReport> LEAST_TRUSTED_FIRST =
      comparing(JobReport::source).thenComparingLong(JobReport::seen);

  private static final Interner<String> REPEATED = Interners.newWeakInterner();

  /** Where a report comes from. A later constant replaces an earlier one. */
  public enum Source {
    /** A user can make log files for any id. */
    FILES,
    /** Files whose owner was named by a caller who may write everywhere. */
    IMPORT,
    /** The ResourceManager, before the job ended or when it had forgotten the job. */
    LIVE,
    FINAL
  }

  public JobReport {
    queue = REPEATED.intern(queue);
    type = REPEATED.intern(type);
    tags = List.copyOf(tags);
  }

  static JobReport ofFiles(Source source, long started, long finished, long now) {
    // Users set their files' times, and must not keep an entry for ever.
    long end = Math.min(finished, now);
    return new JobReport(
        "", "", "", List.of(), State.UNKNOWN, Math.min(started, end), end, source, now);
  }

  /** For a running job that the ResourceManager no longer knows. */
  JobReport forgottenAt(long now) {
    return new JobReport(
        name, queue, type, tags, State.UNKNOWN, started, now, source, Math.max(now, seen + 1));
  }

  JobReport with(String otherName, State otherState) {
    return new JobReport(otherName, queue, type, tags, otherState, started, finished, source, seen);
  }

  JobReport seenAt(long time) {
    return new JobReport(name, queue, type, tags, state, started, finished, source, time);
  }

  /** With another name and other tags. */
  JobReport withTexts(UnaryOperator<String> change) {
    List<String> changed = tags.stream().map(change).toList();
    return new JobReport(
        change.apply(name), queue, type, changed, state, started, finished, source, seen);
  }
}
