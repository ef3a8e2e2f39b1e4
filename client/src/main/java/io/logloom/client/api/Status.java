package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/**
 * The answer of {@code logloom status}.
 *
 * @param application the savers' YARN application; null outside YARN
 * @param requested how many savers should run
 * @param harvest null where no harvester is asked for
 * @param problems what is wrong, in words; a part that could not be found out is empty
 */
public record Status(
    Health status,
    @Nullable String application,
    int requested,
    List<Saver> savers,
    List<Collector> collectors,
    List<Partition> partitions,
    List<Gap> gaps,
    List<PipelineStatus> pipelines,
    List<Agent> agents,
    @Nullable Harvest harvest,
    List<String> problems) {

  /** CDAP's words for whether a service does its job. */
  public enum Health {
    OK,
    NOTOK
  }

  /** A live saver. It has no container outside YARN. */
  public record Saver(
      int instance, @Nullable String container, String host, long pid, List<Integer> partitions) {}

  /**
   * One of the topic's partitions.
   *
   * @param saver the instance that saves it, if one does
   * @param endOffset of its log, or of what is saved while it has no leader
   * @param lag its Kafka records that are not in files yet; each is a batch of events
   * @param lagEvents the events in those, estimated where the records are many
   * @param lagSeconds how long the oldest of those has waited
   * @param droppedEvents all that its publishers have ever reported as dropped
   * @param badRecords all that it has ever set aside
   */
  public record Partition(
      int partition,
      @Nullable Integer saver,
      long endOffset,
      @JsonPropertyDescription("Kafka records that are not in files yet.") long lag,
      long lagEvents,
      double lagSeconds,
      long droppedEvents,
      long badRecords,
      @Nullable String lastBadRecord) {}

  /** Events are lost that were received between two ISO times. */
  public record Gap(
      @Since("0.2.0") String id,
      int partition,
      String from,
      String until,
      String reason,
      @Since("0.2.0") boolean acknowledged) {}

  /**
   * A live collector. Its counts are since its start.
   *
   * @param instance null outside YARN, as is {@code container}
   * @param syslog its syslog listeners, such as {@code udp:514}
   */
  public record Collector(
      String url,
      @Nullable Integer instance,
      @Nullable String container,
      String host,
      long pid,
      List<String> syslog,
      long events,
      long refusedRequests,
      long droppedEvents,
      List<String> problems) {}

  /**
   * An agent, as it last reported.
   *
   * @param files how many logs it follows
   * @param unsentBytes how much of them Kafka does not have yet
   * @param lastSeen an ISO time
   * @param silent whether it has stopped reporting
   */
  public record Agent(
      String host,
      long pid,
      long files,
      long unsentBytes,
      List<String> problems,
      String lastSeen,
      boolean silent) {}

  /**
   * The harvest of YARN's aggregated logs.
   *
   * @param awaited jobs that have ended, and whose logs have not all been read yet
   * @param failed jobs with logs that could not be read
   * @param problems these are also among the status's own
   */
  public record Harvest(
      int requested,
      List<Harvester> harvesters,
      long awaited,
      long failed,
      List<String> problems) {}

  /** A live harvester. */
  public record Harvester(int instance, @Nullable String container, String host, long pid) {}

  /** The gaps that nobody has acknowledged. */
  public List<Gap> openGaps() {
    return gaps.stream().filter(gap -> !gap.acknowledged()).toList();
  }
}
