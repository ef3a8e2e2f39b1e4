package io.logloom.master.why;

import static java.util.Comparator.comparingLong;

import io.logloom.client.api.Explanation.FailedContainer;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.record.YarnId;
import io.logloom.runnables.program.Runs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How an application's containers ended, pieced together from what application masters and YARN's
 * daemons say. An exit code alone can mislead: MapReduce kills the containers of tasks that
 * succeeded, and ends those that failed in just the same way.
 */
final class ContainerEnds {
  private static final Pattern ATTEMPT = Pattern.compile("\\battempt_(\\d+_\\d+_[mr]_\\d+)_\\d+");
  private static final Pattern TASK_SUCCEEDED =
      Pattern.compile("task_(\\w+) Task Transitioned from \\w+ to SUCCEEDED");
  private static final Pattern HOST = Pattern.compile("on (?:host: |NM: \\[)([\\w.-]*\\w)");
  private static final Pattern EXIT_CODE =
      Pattern.compile(
          "(?i)exit ?(?:code|status)(?: from container \\w+)?(?: is)? ?[:=]? ?(-?\\d{1,4})\\b");
  private static final Pattern FAILED =
      Pattern.compile(
          " - exited : |TaskAttempt Transitioned from \\w+ to FAILED|marked as failed"
              + "|from a bad node|AM Container for \\w+ exited");
  private static final Pattern STOPPED_ON_PURPOSE =
      Pattern.compile(
          "killed by the ApplicationMaster|released by application|transitioned from \\w+ to KILLING");
  private static final Pattern REASON =
      Pattern.compile(
          "Container \\[pid=\\S+ is running .{1,300}|Container killed by YARN for .{1,300}"
              + "|Container preempted.{0,200}|Container released on a \\*lost\\* node"
              + "|Timed out after \\d+ secs|Terminating due to java.lang.OutOfMemoryError.{0,200}");

  private final String number;
  private final Map<String, End> ends = new TreeMap<>();
  private final Map<String, String> containersOfAttempts = new HashMap<>();
  private final Set<String> succeededTasks = new HashSet<>();

  /** What is known of one container. */
  static final class End {
    final String id;
    long time = Long.MAX_VALUE;
    @Nullable String host;
    @Nullable Integer exitCode;
    @Nullable String reason;
    private @Nullable String task;
    private boolean failed;
    private boolean stoppedOnPurpose;

    private End(String id) {
      this.id = id;
    }

    @Nullable String meaning() {
      return exitCode == null ? null : ExitCodes.meaning(exitCode);
    }

    FailedContainer describe() {
      String at = time == Long.MAX_VALUE ? null : IsoTimeWriter.format(time);
      return new FailedContainer(id, host, exitCode, meaning(), reason, at);
    }

    private void failAt(long when) {
      failed = true;
      time = Math.min(time, when);
    }

    private boolean wasBad() {
      return failed
          || (!stoppedOnPurpose
              && exitCode != null
              && exitCode != 0
              && exitCode != ExitCodes.SIGTERM);
    }
  }

  /** The {@code number} is what the ids of an application and its containers have in common. */
  ContainerEnds(String number) {
    this.number = number;
  }

  void ranOn(String container, String host) {
    end(container).host = host;
  }

  /** Learns that a container's process ended with this message. */
  void died(String container, String lastMessage, long time) {
    End end = end(container);
    end.reason = group(REASON, 0, lastMessage).orElse(end.reason);
    end.failAt(time);
  }

  /** Logloom's own record, which overrides what the logs say. */
  void record(Runs.Exit exit) {
    if (exit.container() != null && exit.status() != 0) {
      End end = end(exit.container());
      end.exitCode = exit.status();
      end.reason = exit.reason() != null ? exit.reason() : end.reason;
      end.failAt(Objects.requireNonNullElse(exit.at(), Long.MAX_VALUE));
    }
  }

  /**
   * Learns from a text, which is about the container or task attempt that it names, and otherwise
   * about its {@code author}. Texts of one source must come in their order.
   */
  void add(String text, long time, @Nullable String author) {
    group(TASK_SUCCEEDED, 1, text).ifPresent(succeededTasks::add);
    String subject = subjectOf(text).orElse(ATTEMPT.matcher(text).find() ? null : author);
    if (subject == null) {
      return;
    }
    End end = end(subject);
    Matcher attempt = ATTEMPT.matcher(text);
    if (attempt.find()) {
      containersOfAttempts.putIfAbsent(attempt.group(), subject);
      end.task = attempt.group(1);
    }
    if (end.host == null) {
      end.host = group(HOST, 1, text).orElse(null);
    }
    Optional<String> code = group(EXIT_CODE, 1, text);
    if (code.isPresent() && end.exitCode == null) {
      end.exitCode = Integer.valueOf(code.get());
      end.time = Math.min(end.time, time);
    }
    if (end.reason == null) {
      end.reason = group(REASON, 0, text).orElse(null);
    }
    if (end.reason != null || FAILED.matcher(text).find()) {
      end.failAt(time);
    }
    end.stoppedOnPurpose |= STOPPED_ON_PURPOSE.matcher(text).find();
  }

  /** The container that a text names, itself or through its task attempt. */
  Optional<String> subjectOf(String text) {
    return YarnId.findAll(YarnId.Kind.CONTAINER, text).stream()
        .filter(container -> container.number().equals(number))
        .map(YarnId::toString)
        .findFirst()
        .or(() -> group(ATTEMPT, 0, text).map(containersOfAttempts::get));
  }

  /** Those that ended badly, in that order. */
  List<End> bad() {
    return ends.values().stream()
        .filter(End::wasBad)
        .sorted(comparingLong(end -> end.time))
        .toList();
  }

  /** Whether another attempt did its work after all. */
  boolean wasRetriedSuccessfully(End end) {
    return succeededTasks.contains(end.task);
  }

  private End end(String container) {
    return ends.computeIfAbsent(container, End::new);
  }

  private static Optional<String> group(Pattern pattern, int group, String text) {
    Matcher match = pattern.matcher(text);
    return match.find() ? Optional.of(match.group(group)) : Optional.empty();
  }
}
