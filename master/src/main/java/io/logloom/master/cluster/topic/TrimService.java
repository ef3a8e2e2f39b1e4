package io.logloom.master.cluster.topic;

import io.logloom.coordination.ActiveReads;
import io.logloom.coordination.RetentionRules;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicTrimmer;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Keeps our topic trimmed while this master leads: to a margin behind its slowest consumer, and
 * without a margin where events have been deleted.
 */
public final class TrimService {
  /**
   * A read begins at the savers' positions, and announces its own only later. So a round trims no
   * further than the one before would have, and this lies between them.
   */
  private static final Duration INTERVAL = ActiveReads.ANNOUNCE_INTERVAL.plusSeconds(5);

  /** Brokers log each trim, so the margin is cut in steps of this share of it. */
  private static final int STEPS = 12;

  private final Optional<Duration> margin;
  private final TopicOwnership ownership;
  private final TopicConsumers consumers;
  private final RetentionRules rules;
  private final InstantSource clock;
  private Map<Integer, PartitionPosition> lastRound = Map.of();

  public TrimService(
      Settings settings, TopicOwnership ownership, TopicConsumers consumers, InstantSource clock) {
    this.margin = settings.get(KafkaSettings.TRIM_MARGIN);
    this.ownership = ownership;
    this.consumers = consumers;
    this.rules = new RetentionRules(ownership.coordination(), settings);
    this.clock = clock;
  }

  public Closeable start(BooleanSupplier leading) {
    PeriodicTask.Task trim =
        () -> {
          if (leading.getAsBoolean()) {
            round();
          }
        };
    return new PeriodicTask("trim the topic", trim).every(INTERVAL);
  }

  void round() throws IOException {
    if (margin.isEmpty() || !ownership.isOurs()) {
      return;
    }
    Map<Integer, PartitionPosition> before = lastRound;
    lastRound =
        PartitionPosition.earliestOf(consumers.positions(ownership.topic().state()).values());
    Map<Integer, PartitionPosition> slowest =
        PartitionPosition.earliestOf(List.of(before, lastRound));
    slowest.keySet().retainAll(before.keySet());
    long deleted =
        rules.current().deletions().stream().mapToLong(Retention.Deletion::before).max().orElse(0);
    long millis = margin.get().toMillis();
    long step = millis / STEPS;
    new TopicTrimmer(ownership.topic())
        .trim(
            slowest, unread -> Math.max(deleted, (unread - millis) / step * step), clock.millis());
  }
}
