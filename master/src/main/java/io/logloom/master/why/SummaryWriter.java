package io.logloom.master.why;

import io.logloom.client.api.Excerpt;
import io.logloom.client.api.Explanation.State;
import io.logloom.master.why.CauseRanker.ErrorGroup;
import io.logloom.master.why.ContainerEnds.End;
import org.jspecify.annotations.Nullable;

/** Summarises an explanation in one sentence, which claims no more than the evidence shows. */
final class SummaryWriter {
  private static final String OUT_OF_MEMORY = "java.lang.OutOfMemoryError";
  private static final int MAX_DIAGNOSTICS = 300;

  private SummaryWriter() {}

  /** The {@code cause} is the likeliest error that does not follow from another. */
  static String ofApplication(
      ApplicationOutcome outcome, @Nullable End failure, @Nullable ErrorGroup cause) {
    String diagnostics = outcome.diagnostics() == null ? null : firstLine(outcome.diagnostics());
    String aboutFailure = failure == null ? "" : " " + ofContainer(failure, cause);
    return switch (outcome.state()) {
      case SUCCEEDED -> "It succeeded." + (failure == null ? "" : " On the way:" + aboutFailure);
      case RUNNING ->
          "It has not ended."
              + (failure == null && diagnostics != null ? " " + diagnostics : aboutFailure);
      case KILLED -> diagnostics == null ? "It was killed." : "It was killed: " + diagnostics;
      case FAILED, UNKNOWN -> {
        if (failure != null) {
          yield aboutFailure.strip();
        }
        String opening =
            outcome.state() == State.FAILED ? "It failed" : "Nothing says how it ended";
        if (cause != null) {
          yield opening + "; the likeliest error is " + cause.title;
        }
        yield diagnostics != null
            ? opening + ": " + diagnostics
            : opening + ", and its stored logs name no cause.";
      }
    };
  }

  static String ofContainer(End failure, @Nullable ErrorGroup cause) {
    String who = failure.id + (failure.host == null ? "" : " on " + failure.host);
    String reason = failure.reason;
    boolean own = cause != null && cause.containers.contains(failure.id);
    boolean recent = cause != null && cause.isNear(failure.time);
    if (reason != null && reason.contains(OUT_OF_MEMORY)) {
      return who + " ran out of memory: " + reason.substring(reason.indexOf(OUT_OF_MEMORY));
    } else if (reason != null) {
      return who + " was ended by YARN: " + reason;
    } else if (cause != null && cause.fatal && own && recent) {
      return who + " failed with " + cause.title;
    } else if (failure.meaning() != null) {
      return "%s was %s (exit code %d).".formatted(who, failure.meaning(), failure.exitCode);
    }
    String ended =
        who + (failure.exitCode == null ? " failed" : " exited with code " + failure.exitCode);
    if (cause == null || !recent) {
      return ended + ", and no stored error comes just before that.";
    }
    return ended + (own ? " after logging " : "; the likeliest error is ") + cause.title;
  }

  private static String firstLine(String text) {
    return Excerpt.shorten(text.lines().findFirst().orElse(""), MAX_DIAGNOSTICS);
  }
}
