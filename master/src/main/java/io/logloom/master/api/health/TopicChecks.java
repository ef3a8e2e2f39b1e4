package io.logloom.master.api.health;

import io.logloom.coordination.TopicOwnership;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicReadAccess;
import io.logloom.core.kafka.TopicTrimmer;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.api.health.CheckRunner.CheckResult;
import io.logloom.master.cluster.topic.TopicConsumers;
import io.logloom.master.cluster.topic.TopicSetup;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The doctor's checks of the unredacted text in Kafka: how long it stays, and who can read it. */
record TopicChecks(
    Settings settings, TopicOwnership ownership, TopicConsumers consumers, InstantSource clock) {
  void runIn(CheckRunner runner) throws InterruptedException {
    runner.assess(
        "Trimming",
        this::trimming,
        "Run '%s'.".formatted(TopicSetup.aclCommand(settings, "Delete")));
    if (KerberosSettings.isOn(settings)) {
      runner.assess("Readers", this::readers, TopicSetup.howToClose(settings));
    }
  }

  private CheckResult trimming() throws IOException {
    Topic topic = ownership.topic();
    TopicTrimmer trimmer = new TopicTrimmer(topic);
    TopicTrimmer.Contents contents = trimmer.contents();
    String holds =
        "it holds %d records%s, with unredacted and deleted text"
            .formatted(
                contents.records(),
                contents.oldestReceived().isPresent()
                    ? " since " + IsoTimeWriter.format(contents.oldestReceived().getAsLong())
                    : "");
    String untrimmed =
        "; %s, %s"
            .formatted(
                holds,
                contents.retention().isNegative()
                    ? "for good"
                    : "for " + contents.retention().toHours() + " hours each");
    Optional<Duration> margin = settings.get(KafkaSettings.TRIM_MARGIN);
    if (margin.isEmpty()) {
      return new CheckResult(KafkaSettings.TRIM_MARGIN.key() + " turns trimming off" + untrimmed);
    } else if (!ownership.isOurs()) {
      return new CheckResult(
          "topic %s may be another's, so it is not trimmed%s".formatted(topic.name(), untrimmed),
          "If only this installation reads it, run 'logloom topic adopt --yes'. Where Kafka has ACLs, first run '%s'."
              .formatted(TopicSetup.aclCommand(settings, "Delete", "AlterConfigs")));
    } else if (!trimmer.isAllowed()) {
      throw new IOException("Kafka does not let us trim topic " + topic.name() + untrimmed);
    }
    List<String> slow = slowConsumers(trimmer, margin.get());
    return new CheckResult(
        "topic %s is ours; %s".formatted(topic.name(), holds),
        slow.isEmpty() ? null : "Trimming waits for " + String.join(", and for ", slow) + ".");
  }

  private CheckResult readers() throws IOException {
    TopicReadAccess readers = TopicReadAccess.of(settings, ownership.topic());
    return switch (readers.extent()) {
      case NAMED -> new CheckResult(readers.evidence());
      case UNKNOWN ->
          new CheckResult(
              "not known: " + readers.evidence(),
              "Make sure that only the service may read the topic. With Kafka's own authorizer, let this check do that: 'kafka-acls.sh --add --cluster --allow-principal %s --operation Describe'."
                  .formatted(TopicSetup.principal(settings)));
      case ANYONE -> {
        if (TopicSetup.mustBeClosed(settings)) {
          throw new IOException(TopicSetup.exposure(ownership.topic(), readers));
        }
        yield new CheckResult(
            "%s, which %s accepts"
                .formatted(readers.evidence(), KafkaSettings.OPEN_TOPIC_ALLOWED.key()));
      }
    };
  }

  private List<String> slowConsumers(TopicTrimmer trimmer, Duration margin) throws IOException {
    long now = clock.millis();
    List<String> slow = new ArrayList<>();
    for (Map.Entry<String, Map<Integer, PartitionPosition>> consumer :
        consumers.positions(ownership.topic().state()).entrySet()) {
      trimmer.firstUnread(consumer.getValue(), now).values().stream()
          .min(Long::compare)
          .filter(received -> received < now - margin.toMillis())
          .ifPresent(
              received -> slow.add(consumer.getKey() + ", at " + IsoTimeWriter.format(received)));
    }
    return slow;
  }
}
