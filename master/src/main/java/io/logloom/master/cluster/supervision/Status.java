package io.logloom.master.cluster.supervision;

import io.logloom.coordination.CollectorDirectory;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.master.api.files.AgentRoutes;
import io.logloom.master.cluster.pipelines.PipelineMonitor;
import io.logloom.store.manifest.Losses;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code logloom status}.
 *
 * @param application the savers' YARN application; null outside YARN
 * @param requested how many savers should run
 * @param problems what is wrong, in words; a part that could not be found out is empty
 */
public record Status(
    Health status,
    @Nullable String application,
    int requested,
    List<Saver> savers,
    List<CollectorDirectory.Entry> collectors,
    List<Partition> partitions,
    List<Gap> gaps,
    List<PipelineMonitor> pipelines,
    List<AgentRoutes.Agent> agents,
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
      long lag,
      long lagEvents,
      double lagSeconds,
      long droppedEvents,
      long badRecords,
      @Nullable String lastBadRecord) {}

  /** Events are lost that were received between two ISO times. */
  public record Gap(
      String id, int partition, String from, String until, String reason, boolean acknowledged) {
    static Gap of(int partition, Losses.Gap gap, Set<String> acknowledged) {
      String id = gap.id(partition);
      return new Gap(
          id,
          partition,
          IsoTimeWriter.format(gap.from()),
          IsoTimeWriter.format(gap.until()),
          gap.reason(),
          acknowledged.contains(id));
    }
  }

  /** The gaps that nobody has acknowledged. */
  public List<Gap> openGaps() {
    return gaps.stream().filter(gap -> !gap.acknowledged()).toList();
  }
}
