package io.logloom.master.api.jobs;

import static io.logloom.http.Parameter.choice;
import static io.logloom.http.Parameter.text;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import io.logloom.client.api.Explanation.State;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Request;
import io.logloom.master.jobs.JobEntry;
import io.logloom.search.query.TimeArguments;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The jobs that a list asks for. A null accepts all. The times select jobs that ran in between. */
record JobFilter(
    @Nullable String user,
    @Nullable Predicate<String> name,
    @Nullable String queue,
    @Nullable State state,
    long since,
    long until)
    implements Predicate<JobEntry> {
  static final List<Parameter> PARAMETERS =
      List.of(
          text("user"),
          text("name").about("A part of the name, or all of it with * and ?, in any case."),
          text("queue").about("With or without its leading 'root.'."),
          choice("state", "RUNNING", "SUCCEEDED", "FAILED", "KILLED", "UNKNOWN"),
          text("since").about("Jobs that had not ended by then: an age such as 15m, or a time."),
          text("until").about("Jobs that started before this time."));

  private static final int MAX_PATTERN_LENGTH = 500;

  static JobFilter of(Request request, Instant now) {
    long since =
        request
            .optional("since", text -> TimeArguments.parse(text, now, Long.MIN_VALUE))
            .orElse(Long.MIN_VALUE);
    long until =
        request
            .optional("until", text -> TimeArguments.parseEnd(text, now, since))
            .orElse(Long.MAX_VALUE);
    if (since >= until) {
      throw ApiException.badRequest("'since' must be before 'until'");
    }
    return new JobFilter(
        request.optional("user").orElse(null),
        request.optional("name", JobFilter::namesLike).orElse(null),
        request.optional("queue").orElse(null),
        request.optional("state", JobFilter::stateOf).orElse(null),
        since,
        until);
  }

  @Override
  public boolean test(JobEntry job) {
    return (user == null || user.equals(job.user()))
        && (state == null || state == job.state())
        && job.started() < until
        && (!job.hasEnded() || job.finished() >= since)
        && (queue == null || withoutRoot(queue).equals(withoutRoot(job.report().queue())))
        && (name == null || name.test(job.name()));
  }

  /** Whether YARN reports the full path depends on its scheduler and its version. */
  private static String withoutRoot(String queue) {
    return queue.startsWith("root.") ? queue.substring("root.".length()) : queue;
  }

  private static State stateOf(String text) {
    return Enums.getIfPresent(State.class, text.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected RUNNING, SUCCEEDED, FAILED, KILLED or UNKNOWN, got '" + text + "'"));
  }

  static Predicate<String> namesLike(String pattern) {
    if (pattern.length() > MAX_PATTERN_LENGTH) {
      throw new IllegalArgumentException("expected at most " + MAX_PATTERN_LENGTH + " characters");
    }
    boolean isWhole = pattern.contains("*") || pattern.contains("?");
    List<String> parts =
        Splitter.on('*')
            .splitToStream(isWhole ? pattern : "*" + pattern + "*")
            .map(part -> Pattern.quote(part).replace("?", "\\E.\\Q"))
            .toList();
    StringBuilder regex = new StringBuilder(parts.get(0));
    for (int i = 1; i < parts.size(); i++) {
      // Atomic groups, so that no pattern makes the match backtrack for long.
      regex.append(i < parts.size() - 1 ? "(?>.*?" + parts.get(i) + ")" : ".*" + parts.get(i));
    }
    int flags = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL;
    return Pattern.compile(regex.toString(), flags).asMatchPredicate();
  }
}
