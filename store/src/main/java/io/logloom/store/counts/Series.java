package io.logloom.store.counts;

import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.util.Map;

/**
 * Whose events are counted together. An empty text is unknown.
 *
 * @param tags the {@linkplain #TAG_FIELDS fields} by which CDAP's programs say more, as metric tags
 */
public record Series(StreamId stream, String run, String instance, Map<String, String> tags) {
  /** The metric tag for each field that CDAP's logging context sets. */
  static final Map<String, String> TAG_FIELDS =
      Map.of(
          ".userserviceid", "service",
          ".userhandlerid", "handler",
          ".workerid", "worker",
          ".workflowId", "workflow",
          ".mapReduceId", "mapreduce",
          ".sparkId", "spark",
          ".workflowMapReduceId", "mapreduce",
          ".workflowSparkId", "spark");

  /** Jobs are too many for a series each, once their counts are no longer fresh. */
  public Series ofAnyJob() {
    return YarnId.isApplication(run) ? ofAnyRun() : this;
  }

  /** Runs come and go without end, so totals that are kept for good do not tell them apart. */
  public Series ofAnyRun() {
    return new Series(stream, "", "", tags);
  }
}
