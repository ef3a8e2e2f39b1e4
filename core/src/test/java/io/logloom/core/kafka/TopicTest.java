package io.logloom.core.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.embedded.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicTest {
  @TempDir static Path directory;
  private static EmbeddedKafka kafka;
  private static Admin admin;

  @BeforeAll
  static void start() throws IOException {
    kafka = EmbeddedKafka.start(directory, 0);
    admin = Admin.create(Map.<String, Object>of("bootstrap.servers", kafka.bootstrapServers()));
  }

  @AfterAll
  static void stop() {
    admin.close();
    kafka.close();
  }

  @Test
  void aMissingTopicIsCreatedOnceWithOurConfiguration() throws Exception {
    try (Topic topic = topicNamed("created")) {
      TopicState created = topic.createOrCheck();

      assertThat(created.endOffsets()).hasSize(10).containsOnly(0L);
      assertThat(topic.createOrCheck()).isEqualTo(created);
    }
    Config config =
        Iterables.getOnlyElement(
            admin
                .describeConfigs(List.of(new ConfigResource(ConfigResource.Type.TOPIC, "created")))
                .all()
                .get()
                .values());
    assertThat(config.get("retention.ms").value())
        .isEqualTo(Long.toString(Duration.ofDays(7).toMillis()));
    assertThat(config.get("message.timestamp.type").value()).isEqualTo("LogAppendTime");
  }

  @Test
  void replicationIsJudgedAgainstWhatANewTopicWouldGet() throws Exception {
    try (Topic topic = topicNamed("replicated")) {
      topic.createOrCheck();
      assertThat(topic.replication().risks()).isEmpty();
    }
    assertThat(Replication.advisedFor(2).risks()).isEmpty();
    assertThat(Replication.advisedFor(5).risks()).isEmpty();
    assertThat(new Replication(3, 1, 1, false).risks())
        .singleElement()
        .asString()
        .contains("raise it to 3");
    assertThat(new Replication(3, 3, 1, false).risks())
        .singleElement()
        .asString()
        .contains("min.insync.replicas=2");
    assertThat(new Replication(1, 1, 2, false).risks())
        .singleElement()
        .asString()
        .contains("min.insync.replicas=1");
    assertThat(new Replication(3, 3, 2, true).risks())
        .singleElement()
        .asString()
        .contains("unclean.leader.election.enable=false");
  }

  @Test
  void anUnfitTopicIsRefusedWithEveryRemedy() throws Exception {
    admin
        .createTopics(
            List.of(
                new NewTopic("unfit", 1, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
        .all()
        .get();

    try (Topic topic = topicNamed("unfit")) {
      assertThatThrownBy(topic::createOrCheck)
          .hasMessageContainingAll("cleanup.policy=delete", "message.timestamp.type=LogAppendTime");
    }
  }

  @Test
  void aTopicThatGrowsOrIsCreatedAnewIsSeenAsItIs() throws Exception {
    try (Topic topic = topicNamed("anew");
        Topic other = topicNamed("anew")) {
      String first = topic.createOrCheck().id();

      admin.createPartitions(Map.of("anew", NewPartitions.increaseTo(12))).all().get();
      await().until(() -> topic.state().partitions() == 12);

      admin.deleteTopics(List.of("anew")).all().get();
      await().until(other::createIfMissing);
      String second = other.awaitFit(true).id();

      assertThat(topic.state().id()).isEqualTo(second).isNotEqualTo(first);
    }
  }

  private static Topic topicNamed(String name) {
    return new Topic(
        Settings.of(
            Map.of(
                KafkaSettings.BROKERS.key(),
                kafka.bootstrapServers(),
                KafkaSettings.TOPIC.key(),
                name)));
  }
}
