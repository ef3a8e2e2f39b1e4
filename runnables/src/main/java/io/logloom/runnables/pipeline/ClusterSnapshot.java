package io.logloom.runnables.pipeline;

import io.logloom.coordination.Member;
import io.logloom.core.ingest.IngestRules;
import java.util.List;

/**
 * What a saver's pipelines need to know of the cluster, as it was a moment ago.
 *
 * @param partitions those assigned to this saver
 * @param pipelines how many share this saver's memory
 * @param observedAt on the host's ticker
 */
record ClusterSnapshot(
    String topicId,
    List<Integer> partitions,
    IngestRules rules,
    List<Member> savers,
    int pipelines,
    long observedAt) {}
