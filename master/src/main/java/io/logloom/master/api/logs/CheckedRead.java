package io.logloom.master.api.logs;

import io.logloom.client.api.Hint;
import io.logloom.core.event.Origin;
import io.logloom.master.jobs.LogCompleteness;
import io.logloom.search.FieldSample;
import io.logloom.search.LogReader;
import io.logloom.search.output.KeepAlive;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.FieldNames;
import io.logloom.search.query.MatchCount;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One read, with the checks for a mistyped target or field. The target is only looked up if the
 * read finds neither an event nor a summary of it.
 */
final class CheckedRead {
  private final ReadParameters parameters;
  private final LogReader reader;
  private final ScopeLookup scopes;
  private final Selection selection;
  private final KeepAlive firstSecond = new KeepAlive();
  private final List<Hint> targetHints = new ArrayList<>();
  private boolean mayRefuse = true;

  /** The threads that scan set it too. */
  private volatile boolean targetIsSettled;

  CheckedRead(ReadParameters parameters, LogReader reader, ScopeLookup scopes) {
    this.parameters = parameters;
    this.reader = reader;
    this.scopes = scopes;
    Selection asked = parameters.selection();
    this.selection = asked.from(new ObservedTarget(asked.target()));
    this.targetIsSettled = parameters.targetText().isEmpty();
  }

  ReadParameters parameters() {
    return parameters;
  }

  Selection selection() {
    return selection;
  }

  /**
   * An unknown target is no error for a follower, which waits for it, nor in an incomplete read.
   */
  void neverRefuse() {
    mayRefuse = false;
  }

  /**
   * Whether sending the answer may begin. After that its status cannot become an error, so it waits
   * for the check of the target, but for a second at most.
   */
  boolean mayBegin() throws IOException {
    if (!targetIsSettled && firstSecond.isDue()) {
      checkTarget();
    }
    return targetIsSettled;
  }

  /** Throws for a mistyped target. */
  void checkTarget() throws IOException {
    if (!targetIsSettled) {
      targetIsSettled = true;
      String target = parameters.targetText().orElseThrow();
      List<Hint> unknown =
          mayRefuse
              ? scopes.check(target, parameters::mayRead, "")
              : scopes.hints(target, parameters::mayRead);
      // A job that the catalog knows is no mistake, and its logs may be on their way.
      Optional<LogCompleteness> job = unknown.isEmpty() ? Optional.empty() : parameters.job();
      targetHints.addAll(job.map(logs -> List.of(new Hint(logs.withoutLogs()))).orElse(unknown));
    }
  }

  /** Events are read to check the query's fields only for a client that has asked for hints. */
  List<Hint> hints(boolean hasHits) throws IOException {
    checkTarget();
    List<Hint> hints = new ArrayList<>(parameters.jobHints());
    hints.addAll(targetHints);
    hints.addAll(parameters.normalizer().hints());
    FieldNames fields = FieldNames.inDoubt(parameters.normalizer(), hasHits);
    hints.addAll(
        fields.hints(
            parameters.wantsHints() ? FieldSample.keys(reader, selection, fields) : Set.of()));
    return hints;
  }

  private final class ObservedTarget implements Target {
    private final Target target;

    ObservedTarget(Target target) {
      this.target = target;
    }

    @Override
    public boolean contains(Origin origin) {
      return met(target.contains(origin));
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      MatchCount matches = target.matchCount(summary);
      met(matches != MatchCount.NONE);
      return matches;
    }

    private boolean met(boolean isTargets) {
      if (isTargets && !targetIsSettled) {
        targetIsSettled = true;
      }
      return isTargets;
    }
  }
}
