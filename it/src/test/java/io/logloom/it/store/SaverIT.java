package io.logloom.it.store;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A saver in its default container, when Kafka or ZooKeeper lose data and when programs are many.
 */
@Tag("slow")
final class SaverIT {
  private static RunningSandbox sandbox;

  @BeforeAll
  static void start() {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("saver-"),
            "--yarn",
            "--set",
            "log.process.pipeline.checkpoint.interval.ms=500");
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void expiredOffsetsGiveAGapAndSavingGoesOn() throws Exception {
    Source source = new Source(1, StreamId.parse("gaps/expired/p"));
    long saver = saverPid();
    try (Kafka kafka = Kafka.of(sandbox);
        Admin admin = kafka.admin()) {
      Product.signal("STOP", saver);
      try {
        sendMoreThanAFetch(kafka);
        long offset = 0;
        for (int number = 0; number < 3; number++) {
          offset =
              kafka
                  .send(0, source.stream(), Kafka.record(source, number, "line " + number))
                  .get()
                  .offset();
        }
        assertThat(sandbox.messages("gaps/expired")).as("read while the saver is down").hasSize(3);
        assertThat(sandbox.status().at("/partitions/0/lagEvents").asLong())
            .isGreaterThanOrEqualTo(3);
        assertThat(sandbox.status().at("/partitions/0/lagSeconds").asDouble()).isPositive();
        admin
            .deleteRecords(
                Map.of(new TopicPartition(Kafka.TOPIC, 0), RecordsToDelete.beforeOffset(offset)))
            .all()
            .get();
      } finally {
        Product.signal("CONT", saver);
      }
    }

    sandbox.logloom().succeed("flush");
    Product logloom = sandbox.logloom();
    Outcome logs = logloom.run("logs", "gaps/expired").incomplete("Kafka deleted offsets");
    assertThat(logs.out()).contains("line 2").doesNotContain("line 1");
    String id = logloom.succeed("status").find("(?<=\\(id )0-\\w+(?=, not acknowledged)");
    assertThat(logs.err()).contains("'logloom acknowledge " + id + "'");
    assertThat(logloom.run("doctor").out()).containsPattern("Gaps +FAILED .*" + id);
    assertThat(logloom.run("check", "--errors", "1000,1000").status()).isEqualTo(3);
    assertThat(sandbox.fetch("/metrics").lines()).contains("logloom_gaps 1");
    logloom.run("acknowledge", "0-typo").failedWith(2, "no gap 0-typo");

    Product.signal("STOP", saver);
    try {
      logloom.succeed("acknowledge", id);
    } finally {
      Product.signal("CONT", saver);
    }

    assertThat(logloom.succeed("logs", "gaps/expired").out()).isEqualTo(logs.out());
    assertThat(logloom.succeed("status").out())
        .containsPattern("Gap in partition 0, .*: Kafka deleted offsets.*" + id + ", acknowledged");
    logloom.succeed("check", "--errors", "1000,1000");
    assertThat(sandbox.fetch("/metrics").lines()).contains("logloom_gaps 0");
  }

  @Test
  void aTopicThatIsCreatedAnewGivesAGapAndOverwritesNothing() throws Exception {
    Source source = new Source(2, StreamId.parse("gaps/anew/p"));
    send(source, 0, "before");
    sandbox.logloom().succeed("flush");
    try (Kafka kafka = Kafka.of(sandbox);
        Admin admin = kafka.admin()) {
      admin.deleteTopics(List.of(Kafka.TOPIC)).all().get();
      admin
          .createTopics(
              List.of(
                  new NewTopic(Kafka.TOPIC, 10, (short) 1)
                      .configs(Map.of("message.timestamp.type", "LogAppendTime"))))
          .all()
          .get();
    }

    send(source, 1, "after");
    sandbox.logloom().succeed("flush");

    sandbox.logloom().run("logs", "gaps/anew").incomplete("created anew");
    // Each partition records its gap in its own time.
    eventually()
        .until(
            () -> {
              sandbox.logloom().succeed("acknowledge", "--all");
              return sandbox.logloom().run("logs", "gaps/anew").status() == 0;
            });
    assertThat(sandbox.messages("gaps/anew")).containsExactly("before", "after");
    assertThat(sandbox.status().path("gaps").toString()).contains("created anew");
  }

  @Test
  void checkpointsThatZooKeeperLostAreRebuiltFromTheFiles() throws Exception {
    Source source = new Source(3, StreamId.parse("lost/checkpoints/p"));
    sandbox.logloom().succeed("retention", "lost", 365);
    send(source, 0, "before");
    sandbox.logloom().succeed("flush");
    try (Coordination zooKeeper =
        Coordination.connect(Settings.load(sandbox.directory().resolve("conf"), Map.of()))) {
      zooKeeper.client().delete().deletingChildrenIfNeeded().forPath("/checkpoints");
      zooKeeper.client().delete().forPath("/retention");
    }
    send(source, 1, "after");
    eventually()
        .until(
            () ->
                sandbox
                    .status()
                    .path("problems")
                    .toString()
                    .contains("ZooKeeper has no checkpoint"));
    assertThat(sandbox.logloom().run("verify").status()).isEqualTo(1);

    assertThat(sandbox.logloom().succeed("verify", "--repair").out())
        .contains("Rebuilt the checkpoint of partition 9");
    sandbox.logloom().succeed("flush");

    assertThat(sandbox.logloom().succeed("retention").out()).containsPattern("lost +365");
    assertThat(sandbox.messages("lost/checkpoints")).containsExactly("before", "after");
    sandbox.logloom().succeed("verify");
  }

  @Test
  @Tag("long")
  void tenThousandProgramsNeedNeitherMoreMemoryNorMoreFiles() throws Exception {
    int rounds = 25;
    long saver = saverPid();
    List<Source> programs =
        IntStream.range(0, 10_000)
            .mapToObj(
                i ->
                    new Source(1_000 + i, new StreamId("many", "app" + i / 10, "p" + i))
                        .with(Attributes.RUN, UUID.randomUUID().toString()))
            .toList();
    try (Kafka kafka = Kafka.of(sandbox)) {
      for (int round = 0; round < rounds; round++) {
        List<Future<?>> sent = new ArrayList<>();
        for (Source program : programs) {
          sent.add(kafka.send(program.stream(), Kafka.record(program, round, "line " + round)));
        }
        for (Future<?> acknowledgement : sent) {
          acknowledgement.get();
        }
        eventually()
            .until(
                () ->
                    sandbox.status().findValues("lag").stream().allMatch(lag -> lag.asLong() == 0));
      }
    }

    assertThat(saverPid()).isEqualTo(saver);
    assertThat(sandbox.messages("many/app777/p7777")).hasSize(rounds);
    // At most seven files of each size, in each of ten partitions.
    eventually()
        .untilAsserted(
            () -> assertThat(verified().path("recentFiles").asInt()).isBetween(1, 3 * 7 * 10));
    OptionalLong peak = Product.peakMemory(saver);
    // Otherwise the next flush would have to write 10,000 files.
    sandbox.logloom().succeed("delete", "many", "--yes");
    assumeTrue(peak.isPresent(), "Peak memory is known only on Linux");
    assertThat(peak.getAsLong()).as("peak MiB").isLessThan(1_024);
  }

  private static JsonNode verified() {
    return sandbox.logloom().succeed("verify", "--format", "json").jsonLines().get(0);
  }

  private static void send(Source source, long number, String message) throws Exception {
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka.send(source.stream(), Kafka.record(source, number, message)).get();
    }
  }

  /** A fetch that was under way is still answered, and must not bring the records that follow. */
  private static void sendMoreThanAFetch(Kafka kafka) throws Exception {
    Source source = new Source(2, StreamId.parse("gaps/padding/p"));
    Random random = new Random(1);
    byte[] noise = new byte[Settings.of(Map.of()).get(SaverSettings.FETCH_BYTES) / 8];
    for (int number = 0; number <= 8; number++) {
      random.nextBytes(noise);
      String message = Base64.getEncoder().encodeToString(noise);
      kafka.send(0, source.stream(), Kafka.record(source, number, message)).get();
    }
  }

  private static long saverPid() {
    return sandbox.status().at("/savers/0/pid").asLong();
  }
}
