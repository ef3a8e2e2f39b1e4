package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoint;
import io.logloom.core.kafka.TopicState;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides how many savers to add for lag. It notes the topic's end once a period; a partition whose
 * checkpoint has not got there a period later is behind. That needs no guess at a fair number of
 * records, and changes the count by at most one a period.
 */
final class LagScaler {
  /** An added saver goes after this long with nothing behind. */
  static final Duration CALM = Duration.ofMinutes(30);

  /**
   * The state of saving at one moment.
   *
   * @param healthy all requested savers are there, and none reports a problem
   */
  record Sample(
      TopicState topic,
      Map<Integer, Checkpoint> checkpoints,
      Assignment assignment,
      boolean healthy) {}

  private final Duration period;
  private final LongSupplier nanoTime;
  private @Nullable Sample last;
  private long sampleNanos;
  private long calmSinceNanos;

  LagScaler(Duration period, LongSupplier nanoTime) {
    this.period = period;
    this.nanoTime = nanoTime;
    this.calmSinceNanos = nanoTime.getAsLong();
  }

  boolean wantsSample() {
    return last == null || nanoTime.getAsLong() - sampleNanos >= period.toNanos();
  }

  /** The change to the count: 1, 0 or -1. */
  int decide(Sample sample) {
    Sample earlier = last;
    last = sample;
    sampleNanos = nanoTime.getAsLong();
    // More savers do not cure an outage.
    if (earlier == null
        || !earlier.healthy()
        || !sample.healthy()
        || !earlier.topic().id().equals(sample.topic().id())) {
      calmSinceNanos = sampleNanos;
      return 0;
    }
    // The most partitions that a saver with one behind has; a single one cannot be shared.
    int largestShare =
        sample.assignment().shares().stream()
            .map(Assignment.Share::partitions)
            .filter(share -> share.stream().anyMatch(id -> isBehind(id, earlier.topic(), sample)))
            .mapToInt(share -> share.size())
            .max()
            .orElse(0);
    if (largestShare == 0 && sampleNanos - calmSinceNanos < CALM.toNanos()) {
      return 0;
    }
    calmSinceNanos = sampleNanos;
    return Integer.signum(largestShare - 1);
  }

  private static boolean isBehind(int partition, TopicState earlier, Sample now) {
    return partition < earlier.partitions()
        && now.checkpoints().getOrDefault(partition, Checkpoint.NONE).lag(earlier, partition) > 0;
  }
}
