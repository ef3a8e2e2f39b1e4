package io.logloom.client.api;

import java.util.List;
import java.util.Map;

/**
 * One custom pipeline, over all savers.
 *
 * @param savers how many run it as it is deployed
 * @param lag the Kafka records beyond its checkpoints; each is a batch of events
 * @param events how many it has given to appenders since it last started
 * @param missedRecords all that Kafka has ever deleted before it had read them
 * @param metrics its appenders' own
 */
public record PipelineStatus(
    String name,
    String file,
    State state,
    int savers,
    long lag,
    long events,
    long bufferedBytes,
    long missedRecords,
    List<String> problems,
    Map<String, Long> metrics) {

  /** The worst of its states in the savers. */
  public enum State {
    STARTING,
    RUNNING,
    FAILING
  }

  /** All pipelines, and all that is wrong with them or their files. */
  public record Overview(List<PipelineStatus> pipelines, List<String> problems) {}
}
