package io.logloom.coordination.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Znode;
import io.logloom.core.FormatVersion;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far one pipeline has come in each partition. A saver writes a position only after delivering
 * all before it. So no fencing is needed; ownership only avoids duplicate deliveries.
 */
public final class PipelineCheckpoints {
  /**
   * A place in a partition: the members of a {@link PartitionPosition}, and more.
   *
   * @param topicId null until the pipeline has read the partition
   * @param offset the first record that may not have been delivered
   * @param missedRecords how many Kafka has deleted before the pipeline read them
   * @param sources some of what came before {@code offset}, for recognising resends
   */
  public record Position(
      @Nullable String topicId,
      long offset,
      long lastReceived,
      @Nullable Integer leaderEpoch,
      int generation,
      long missedRecords,
      List<SeenSource> sources) {
    public static Position of(PartitionPosition at, long missedRecords, List<SeenSource> sources) {
      return new Position(
          at.topicId(),
          at.offset(),
          at.lastReceived(),
          at.leaderEpoch(),
          at.generation(),
          missedRecords,
          sources);
    }

    /** A pipeline that has read nothing yet begins at the start of the given topic. */
    public PartitionPosition inTopic(String currentTopicId) {
      return topicId == null
          ? PartitionPosition.at(currentTopicId, 0)
          : new PartitionPosition(topicId, offset, lastReceived, leaderEpoch, generation);
    }

    /** Where to read on in the given topic. One that was created anew is read from its start. */
    public long offsetIn(String currentTopicId) {
      return TopicState.isSameTopic(topicId, currentTopicId) ? offset : 0;
    }
  }

  /** {@code owner} is the {@link Member#id} of the saver that reads on from the position. */
  @FormatVersion(2)
  public record Stored(@Nullable String owner, Position position) {
    private boolean isOwnedBy(Member saver) {
      return saver.id().equals(owner);
    }
  }

  private static final Stored NONE =
      new Stored(null, new Position(null, 0, 0, null, 0, 0, List.of()));

  private final Coordination coordination;
  private final String directory;

  public PipelineCheckpoints(Coordination coordination, String pipeline) {
    this.coordination = coordination;
    this.directory = "/pipelines/checkpoints/" + URLEncoder.encode(pipeline, UTF_8) + "/";
  }

  public Stored read(int partition) throws IOException {
    return znode(partition).read();
  }

  /** Takes the partition from whoever has it, and returns where to read on. */
  public Position claim(int partition, Member saver) throws IOException {
    znode(partition).update(last -> new Stored(saver.id(), last.position()));
    return read(partition).position();
  }

  /** False, and nothing has changed, if another saver has claimed the partition. */
  public boolean commit(int partition, Member saver, Position position) throws IOException {
    Stored next = new Stored(saver.id(), position);
    znode(partition).update(last -> last.owner() == null || last.isOwnedBy(saver) ? next : last);
    return read(partition).isOwnedBy(saver);
  }

  /** Tells the next owner that it need not wait. */
  public void release(int partition, Member saver) throws IOException {
    znode(partition)
        .update(last -> last.isOwnedBy(saver) ? new Stored(null, last.position()) : last);
  }

  private Znode<Stored> znode(int partition) {
    return new Znode<>(coordination, directory + partition, NONE);
  }
}
