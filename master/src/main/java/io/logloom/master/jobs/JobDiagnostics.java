package io.logloom.master.jobs;

import io.logloom.client.api.JobsApi.Attempt;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The long part of a job's entry, which stays in the store until somebody asks for it.
 *
 * @param attempts oldest first
 * @param seen when a master asked YARN, in epoch milliseconds
 */
public record JobDiagnostics(@Nullable String text, List<Attempt> attempts, long seen) {
  public static final JobDiagnostics NONE = new JobDiagnostics(null, List.of(), 0);

  JobDiagnostics withTexts(UnaryOperator<String> ofJob, UnaryOperator<String> ofAttempt) {
    return new JobDiagnostics(
        text == null ? null : ofJob.apply(text),
        attempts.stream()
            .map(
                attempt ->
                    new Attempt(
                        attempt.id(),
                        attempt.container(),
                        attempt.host(),
                        attempt.diagnostics() == null
                            ? null
                            : ofAttempt.apply(attempt.diagnostics())))
            .toList(),
        seen);
  }

  /** The number of characters in its texts. */
  int length() {
    return lengthOf(text) + attempts.stream().mapToInt(each -> lengthOf(each.diagnostics())).sum();
  }

  private static int lengthOf(@Nullable String text) {
    return text == null ? 0 : text.length();
  }
}
