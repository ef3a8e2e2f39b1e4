package io.logloom.master.why;

import static java.util.Comparator.comparing;

import io.logloom.client.api.Excerpt;
import io.logloom.client.api.Explanation.Cause;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.master.why.ContainerEnds.End;
import io.logloom.record.Level;
import io.logloom.search.aggregate.DeepestCause;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Groups an application's equal errors, and ranks them by how well they explain its failure. */
final class CauseRanker {
  static final int MAX_KINDS = 500;
  private static final int MAX_EXAMPLE = 16_000;

  /** An error this shortly before the end may have led to it. */
  private static final Duration LAST_MOMENTS = Duration.ofSeconds(30);

  private static final Pattern ENDS_THE_PROCESS =
      Pattern.compile(
          "^Exception in thread \"main\"|^Terminating due to |^Exception running child"
              + "|^Error running child|^User class threw exception|^Error: Could not find or load main");
  private static final Pattern ENDS_A_TASK =
      Pattern.compile(
          "^Task: attempt_\\w+ - exited|^(Map|Reduce)Attempt \\w+ FAILED"
              + "|^Job aborted|^\\w+_ATTEMPT_FAILED |^Exception in task ");

  /** These only ever report that something else went wrong, or that the end has begun. */
  private static final Pattern CONSEQUENCE =
      Pattern.compile(
          "Interrupted(IO)?Exception|ClosedByInterrupt|Filesystem closed|Shutdown in progress"
              + "|RECEIVED SIGNAL|SparkContext (was|has been) shut ?down|stopped SparkContext"
              + "|RpcEnvStopped|ExecutorLostFailure|Lost executor|FetchFailed|ExitCodeException"
              + "|Could not deallocate container|finished with failed status|Process exited with"
              + "|^(JOB|TASK)_FAILED |^(Job|Task) \\w+ FAILED");

  /** These are causes when they come first, and otherwise the loss of a peer. */
  private static final Pattern LOST_PEER =
      Pattern.compile(
          "(?i)Connection (refused|reset|closed)|Broken pipe|EOFException|ClosedChannel"
              + "|Failed to connect|RejectedExecution");

  private final Map<String, ErrorGroup> groups = new HashMap<>();
  private boolean overflowed;

  /** Equal errors, with the first of them. */
  static final class ErrorGroup {
    final String title;
    final Set<String> containers = new HashSet<>();
    boolean fatal;
    private final Excerpt example;
    private long count;
    private long last;

    private ErrorGroup(String title, Excerpt example) {
      this.title = title;
      this.example = example.shortened(MAX_EXAMPLE);
    }

    /** Whether it came in the last moments before {@code time}, or later. */
    boolean isNear(long time) {
      return last >= time - LAST_MOMENTS.toMillis();
    }

    boolean isFollowOn(@Nullable End failure) {
      boolean afterwards =
          failure != null
              && example.time() > failure.time
              && !(fatal && containers.contains(failure.id));
      return CONSEQUENCE.matcher(title).find()
          || (afterwards && (!fatal || LOST_PEER.matcher(title).find()));
    }

    Cause describe(@Nullable End failure) {
      return new Cause(
          title,
          isFollowOn(failure),
          fatal,
          count,
          containers.size(),
          example.timestamp(),
          IsoTimeWriter.format(last),
          example);
    }
  }

  /** Whether its process cannot have gone on after this event. */
  static boolean endsTheProcess(Excerpt event) {
    return ENDS_THE_PROCESS.matcher(event.message()).find();
  }

  /**
   * Adds an error of {@code container}, oldest first. One that is only {@code reported} by another
   * process counts unless that container is known to have had it.
   */
  void add(Excerpt event, @Nullable String container, boolean reported) {
    DeepestCause cause = DeepestCause.of(event);
    String key = cause.key();
    boolean fatal =
        Level.valueOf(event.level()) == Level.FATAL
            || endsTheProcess(event)
            || ENDS_A_TASK.matcher(event.message()).find()
            || cause.title().startsWith("java.lang.OutOfMemoryError");
    // Fatal errors have room of their own, however many others came before.
    if (groups.size() >= (fatal ? 2 : 1) * MAX_KINDS && !groups.containsKey(key)) {
      overflowed = true;
      return;
    }
    ErrorGroup group = groups.computeIfAbsent(key, added -> new ErrorGroup(cause.title(), event));
    boolean known = container != null && !group.containers.add(container);
    group.count += reported && known ? 0 : 1;
    group.last = group.count == 1 && !known ? event.time() : Math.max(group.last, event.time());
    group.fatal |= fatal;
  }

  boolean overflowed() {
    return overflowed;
  }

  /** The likeliest first, as explanations of this failure. */
  List<ErrorGroup> ranked(@Nullable End failure) {
    long end =
        failure != null && failure.time != Long.MAX_VALUE
            ? failure.time
            : groups.values().stream().mapToLong(group -> group.last).max().orElse(0);
    return groups.values().stream()
        .sorted(
            comparing((ErrorGroup group) -> group.isFollowOn(failure))
                .thenComparing(group -> !group.fatal)
                .thenComparing(group -> failure != null && !group.containers.contains(failure.id))
                .thenComparing(group -> !group.isNear(end))
                .thenComparing(
                    group -> Level.valueOf(group.example.level()).compareTo(Level.ERROR) < 0)
                .thenComparing(group -> group.example.time())
                .thenComparing(group -> group.title))
        .toList();
  }
}
