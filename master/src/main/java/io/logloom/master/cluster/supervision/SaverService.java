package io.logloom.master.cluster.supervision;

import io.logloom.client.api.Status;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** The savers, as the monitor API shows and changes them. */
public final class SaverService extends SupervisedService {
  private final Topic topic;
  private final Supplier<Status.Health> health;

  public SaverService(
      Settings settings, Coordination coordination, Topic topic, Supplier<Status.Health> health) {
    super(settings, coordination);
    this.topic = topic;
    this.health = health;
  }

  @Override
  public String description() {
    return "Saves the events that are in Kafka as files, and counts them.";
  }

  @Override
  public Status.Health health() {
    return health.get();
  }

  @Override
  public Size size() throws IOException {
    return sizeWithin(1, SaverSettings.mostInstances(settings, partitions()));
  }

  @Override
  public void scale(long count, boolean wait) throws IOException, InterruptedException {
    int partitions = topic.state().partitions();
    int most = SaverSettings.mostInstances(settings, partitions);
    if (count < 1 || count > most) {
      String limit =
          most < partitions ? SaverSettings.MAX_INSTANCES.key() : "the topic's partition count";
      throw new Refusal(
          "The number of savers must be from 1 to %d (%s), got %s".formatted(most, limit, count));
    }
    scaleTo((int) count, wait);
  }

  /** By the checkpoints, so that the savers can be listed while Kafka is down. */
  private int partitions() throws IOException {
    int claimed = new Checkpoints(coordination).all().size();
    return claimed > 0 ? claimed : settings.get(KafkaSettings.PARTITIONS);
  }

  @Override
  boolean areWorking(List<Member> savers) throws IOException {
    List<Assignment.Share> shares = Assignment.current(coordination).shares();
    return shares.stream().map(Assignment.Share::saver).toList().equals(savers);
  }
}
