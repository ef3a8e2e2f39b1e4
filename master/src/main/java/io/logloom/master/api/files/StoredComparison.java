package io.logloom.master.api.files;

import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.core.event.Origin;
import io.logloom.core.ingest.IngestRules;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.CompletenessListener;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.MatchCount;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** Compares a sender's events with the stored events of the same source and numbers. */
final class StoredComparison {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(45);

  private record OneSource(Target scope, long source) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return origin.source() == source && !origin.file().isEmpty() && scope.contains(origin);
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return scope.matchCount(summary) == MatchCount.NONE ? MatchCount.NONE : MatchCount.SOME;
    }
  }

  private final LogReader reader;
  private final ClusterState cluster;

  StoredComparison(LogReader reader, ClusterState cluster) {
    this.reader = reader;
    this.cluster = cluster;
  }

  /** {@code scope} narrows the search. See {@link OfferedEvents#read} for the records. */
  Comparison compare(Target scope, StreamId stream, long source, InputStream records)
      throws IOException {
    IngestRules rules = cluster.rules();
    OfferedEvents offered = OfferedEvents.read(records, rules, cluster.now());
    CompletenessListener completeness = new CompletenessListener();
    Selection stored = Selection.of(new OneSource(scope, source)).within(stream::equals);
    reader.within(TIME_LIMIT).scan(stored, offered, completeness);
    return new Comparison(offered.found(), completeness.isComplete(), offered.differing());
  }
}
