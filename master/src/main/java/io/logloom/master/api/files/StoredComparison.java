package io.logloom.master.api.files;

import io.logloom.core.event.Origin;
import io.logloom.core.ingest.IngestRules;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.MatchCount;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** Compares events that a writer offers with those that their source has under the same numbers. */
final class StoredComparison {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(45);

  /**
   * @param found how many of the offered numbers are stored
   * @param complete whether all stored events could be read
   */
  record Result(long found, boolean complete, List<Long> differing) {}

  private record OneSource(Target scope, long source) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return origin.source() == source && !origin.file().isEmpty() && scope.contains(origin);
    }

    @Override
    public MatchCount shareOf(StreamSummary summary) {
      return scope.shareOf(summary) == MatchCount.NONE ? MatchCount.NONE : MatchCount.SOME;
    }
  }

  private final LogReader reader;
  private final ClusterState cluster;

  StoredComparison(LogReader reader, ClusterState cluster) {
    this.reader = reader;
    this.cluster = cluster;
  }

  /** {@code scope} narrows the search. See {@link OfferedEvents#read} for the records. */
  Result compare(Target scope, StreamId stream, long source, InputStream records)
      throws IOException {
    IngestRules rules = cluster.rules();
    OfferedEvents offered = OfferedEvents.read(records, rules, cluster.now());
    CompletenessListener progress = new CompletenessListener();
    Selection stored = Selection.of(new OneSource(scope, source)).within(stream::equals);
    reader.within(TIME_LIMIT).scan(stored, offered, progress);
    return new Result(offered.found(), progress.isComplete(), offered.differing());
  }
}
