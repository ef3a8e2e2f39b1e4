package io.logloom.search.plan;

import io.logloom.core.event.Origin;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.search.query.MatchCount;
import io.logloom.store.parquet.StreamSummary;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whose events a read is about. */
public interface Target {
  /** Every stream. */
  Target ALL = new Streams(stream -> true);

  boolean contains(Origin origin);

  /** How many of the summarised events are this target's. */
  MatchCount matchCount(StreamSummary summary);

  /**
   * Reads {@code namespace[/application[/program]]}, or a YARN application, job or container id.
   */
  static Target parse(String text) {
    return YarnId.parse(text)
        .<Target>map(Yarn::of)
        .orElseGet(() -> new Streams(Scope.parse(text)::contains));
  }

  /** The part of another target in the streams that are accepted. */
  record Within(Target target, Predicate<StreamId> streams) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return streams.test(origin.stream()) && target.contains(origin);
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return streams.test(summary.stream()) ? target.matchCount(summary) : MatchCount.NONE;
    }
  }

  /** The origins that are accepted. No summary tells which those are. */
  record Origins(Predicate<Origin> origins) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return origins.test(origin);
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return MatchCount.SOME;
    }
  }

  /** Whole streams. */
  record Streams(Predicate<StreamId> streams) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return streams.test(origin.stream());
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return MatchCount.of(streams.test(summary.stream()), true);
    }
  }

  /** A YARN application, or one of its containers. */
  record Yarn(String application, @Nullable String container) implements Target {
    public static Yarn of(YarnId id) {
      return new Yarn(id.application(), id.isContainer() ? id.toString() : null);
    }

    @Override
    public boolean contains(Origin origin) {
      return application.equals(origin.yarnApplication())
          && (container == null || container.equals(origin.container()));
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return MatchCount.of(summary.hasApplication(application), false);
    }
  }
}
