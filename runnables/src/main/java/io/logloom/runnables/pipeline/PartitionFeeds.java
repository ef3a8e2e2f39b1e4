package io.logloom.runnables.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import io.logloom.coordination.Member;
import io.logloom.coordination.pipelines.PipelineCheckpoints;
import io.logloom.coordination.pipelines.PipelineCheckpoints.Position;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.store.LatestSources;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The partitions that a pipeline reads in this saver: taking them over, and handing them on. */
final class PartitionFeeds {
  /** How long the last owner gets to deliver what it holds, before its events are repeated. */
  private static final Duration HANDOVER = Duration.ofSeconds(15);

  /** Where one feed stood at some moment. */
  record Mark(int partition, PartitionFeed feed, Position position) {}

  private final Member member;
  private final PipelineCheckpoints checkpoints;
  private final TopicCursor topicCursor;
  private final LatestSources sources;
  private final Ticker ticker;
  private final Map<Integer, PartitionFeed> feeds = new TreeMap<>();
  private final Map<Integer, Deadline> handovers = new HashMap<>();

  PartitionFeeds(
      Member member,
      PipelineCheckpoints checkpoints,
      TopicCursor topicCursor,
      LatestSources sources,
      Ticker ticker) {
    this.member = member;
    this.checkpoints = checkpoints;
    this.topicCursor = topicCursor;
    this.sources = sources;
    this.ticker = ticker;
  }

  PartitionFeed of(int partition) {
    return requireNonNull(feeds.get(partition));
  }

  /** The partitions that are being read, but are no longer assigned to this saver. */
  List<Integer> outdated(ClusterSnapshot cluster) {
    return feeds.keySet().stream().filter(id -> !cluster.partitions().contains(id)).toList();
  }

  List<Integer> all() {
    return List.copyOf(feeds.keySet());
  }

  /** Starts on the assigned partitions that no other live saver is still finishing. */
  void claim(ClusterSnapshot cluster) throws IOException {
    handovers.keySet().retainAll(cluster.partitions());
    for (int partition : cluster.partitions()) {
      if (!feeds.containsKey(partition) && !isWorthWaitingFor(partition, cluster.savers())) {
        PartitionFeed feed =
            new PartitionFeed(
                cluster.topicId(),
                partition,
                checkpoints.claim(partition, member),
                sources.of(partition));
        feeds.put(partition, feed);
        handovers.remove(partition);
        topicCursor.add(feed.cursor());
      }
    }
  }

  private boolean isWorthWaitingFor(int partition, List<Member> savers) throws IOException {
    String owner = checkpoints.read(partition).owner();
    Deadline deadline =
        handovers.computeIfAbsent(partition, first -> Deadline.after(HANDOVER, ticker::read));
    return savers.stream().anyMatch(saver -> !saver.equals(member) && saver.id().equals(owner))
        && !deadline.hasPassed();
  }

  List<Mark> mark(Retention retention) {
    return feeds.entrySet().stream()
        .map(feed -> new Mark(feed.getKey(), feed.getValue(), feed.getValue().position(retention)))
        .toList();
  }

  /** Everything before the marks must have been delivered and synced. */
  void commit(List<Mark> marks) throws IOException {
    for (Mark mark : marks) {
      if (mark.feed().equals(feeds.get(mark.partition()))
          && !mark.feed().isCommitted(mark.position())) {
        if (checkpoints.commit(mark.partition(), member, mark.position())) {
          mark.feed().committed(mark.position());
        } else {
          drop(mark.partition());
        }
      }
    }
  }

  void release(List<Integer> partitions) throws IOException {
    for (int partition : partitions) {
      drop(partition);
      checkpoints.release(partition, member);
    }
  }

  /** If it is still assigned, it will be read again from its checkpoint. */
  void drop(int partition) {
    feeds.remove(partition);
    topicCursor.remove(partition);
  }
}
