package io.logloom.master.why;

import com.google.common.base.Strings;
import io.logloom.client.api.Explanation.State;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.master.jobs.JobStates;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an application ended, according to one source.
 *
 * @param source {@code yarn}, {@code run} or {@code logs}
 */
record ApplicationOutcome(State state, String source, @Nullable String diagnostics) {
  static final ApplicationOutcome NONE = new ApplicationOutcome(State.UNKNOWN, "logs", null);

  /** What application masters, their clients and the ResourceManager log at the end. */
  private static final List<Pattern> ENDINGS =
      Stream.of(
              "^JOB_(FAILED|KILLED|FINISHED) ",
              "^Job job_\\w+ (SUCCESS|FAILED|KILLED)\\b",
              "Job Transitioned from \\w+ to (SUCCEEDED|FAILED|KILLED|ERROR)\\b",
              "(?:Final app status: |final status: |finalStatus=)(SUCCEEDED|FAILED|KILLED)",
              "Job job_\\w+ (?:failed with state|completed) (FAILED|KILLED|successfully)",
              "Application application_\\w+ (?:finished with |is )?(failed|killed)\\b",
              "application_\\w+ State change from \\w+ to (FAILED|KILLED)")
          .map(Pattern::compile)
          .toList();

  private static final Pattern DIAGNOSTICS =
      Pattern.compile(
          "(?s)(?:Setting job diagnostics to |Final app status: \\w+, exitCode: \\d+, \\(reason: "
              + "|(?=Application application_\\w+ (?:failed \\d+ times|was killed)))(.+)");

  static ApplicationOutcome of(YarnReport report) {
    return new ApplicationOutcome(
        report.state(), "yarn", Strings.emptyToNull(report.diagnostics().strip()));
  }

  static ApplicationOutcome of(RunStatus run) {
    State state = JobStates.of(run);
    String reason = state == State.KILLED ? "Stopped with 'logloom programs stop'" : run.reason();
    return new ApplicationOutcome(state, "run", Strings.emptyToNull(reason));
  }

  ApplicationOutcome masked(UnaryOperator<String> mask) {
    return new ApplicationOutcome(
        state, source, diagnostics == null ? null : mask.apply(diagnostics));
  }

  /** This, or what a later event says instead. */
  ApplicationOutcome after(String text) {
    State logged = state;
    for (Pattern ending : ENDINGS) {
      Matcher match = ending.matcher(text);
      if (match.find()) {
        logged =
            switch (match.group(1).toUpperCase(Locale.ROOT)) {
              case "SUCCEEDED", "SUCCESS", "SUCCESSFULLY", "FINISHED" -> State.SUCCEEDED;
              case "KILLED" -> State.KILLED;
              default -> State.FAILED;
            };
      }
    }
    Matcher explained = DIAGNOSTICS.matcher(text);
    boolean explains = explained.find() && !explained.group(1).isBlank();
    return new ApplicationOutcome(
        logged, source, explains ? explained.group(1).strip() : diagnostics);
  }
}
