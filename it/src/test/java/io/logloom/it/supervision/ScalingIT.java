package io.logloom.it.supervision;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code logloom scale} and {@code logloom restart}, in the sandbox of one JVM. */
@Tag("slow")
final class ScalingIT {
  @AutoClose private static RunningSandbox sandbox;
  private static Product logloom;
  @AutoClose private static Coordination zooKeeper;

  @BeforeAll
  static void start() throws IOException {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("scaling-"), "--set", "log.saver.max.instances=4");
    logloom = sandbox.logloom();
    zooKeeper = sandbox.zooKeeper();
  }

  @Test
  void whatIsOutOfRangeIsRefusedWithTheRange() {
    logloom.succeed("scale", 2);

    logloom.run("scale", 0).failedWith(2, "from 1 to 4", "got 0");
    logloom.run("scale", 5).failedWith(2, "from 1 to 4", "log.saver.max.instances");
    logloom.run("restart", 2).failedWith(2, "from 0 to 1");
    assertThat(sandbox.status().path("requested").asInt()).isEqualTo(2);
  }

  /** Taking a partition up again would raise its epoch. */
  @Test
  void partitionsThatDoNotMoveAreNeverGivenUp() throws IOException {
    logloom.succeed("scale", 2);
    Assignment before = assignment();
    Map<Integer, Checkpoint> claimed = settledCheckpoints();

    logloom.succeed("scale", 3);
    List<Assignment.Share> after = assignment().shares();
    Map<Integer, Checkpoint> now = settledCheckpoints();

    assertThat(after).hasSize(3);
    assertThat(after.get(2).partitions()).hasSize(claimed.size() / 3);
    for (Assignment.Share share : after.subList(0, 2)) {
      assertThat(share.partitions())
          .isNotEmpty()
          .isSubsetOf(before.partitionsOf(share.saver()))
          .allMatch(id -> now.get(id).epoch() == claimed.get(id).epoch());
    }
  }

  @Test
  void aRestartReplacesOneSaverOrEachInTurn() throws IOException {
    logloom.succeed("scale", 2);
    List<Member> first = new Members(zooKeeper).current();

    logloom.succeed("restart", 1);
    List<Member> second = new Members(zooKeeper).current();
    assertThat(second).hasSize(2).contains(first.get(0)).doesNotContain(first.get(1));

    logloom.succeed("restart");
    assertThat(new Members(zooKeeper).current()).hasSize(2).doesNotContainAnyElementsOf(second);
  }

  @Test
  void partitionsAddedToTheTopicAreSaved() throws Exception {
    try (Kafka kafka = Kafka.of(sandbox);
        Admin admin = kafka.admin()) {
      admin.createPartitions(Map.of(Kafka.TOPIC, NewPartitions.increaseTo(12))).all().get();
      eventually().until(() -> sandbox.status().path("partitions").size() == 12);
      Source source = new Source(1, StreamId.parse("added/partition/p"));
      kafka.send(11, source.stream(), Kafka.record(source, 0, "new")).get();
    }

    logloom.succeed("flush");

    JsonNode partition = sandbox.status().path("partitions").path(11);
    assertThat(partition.path("endOffset").asLong()).isPositive();
    assertThat(new Checkpoints(zooKeeper).all().get(11).offset()).isPositive();
    assertThat(sandbox.messages("added/partition")).containsExactly("new");
  }

  /** The test stands in for saver 0, as one that reports but never gets anything saved. */
  @Test
  void aSaverThatFallsBehindIsGivenHelp() throws Exception {
    Source source = new Source(2, StreamId.parse("falling/behind/p"));
    try (RunningSandbox scaling =
            RunningSandbox.start(
                Product.newDirectory("autoscaling-"),
                "--set",
                "log.saver.autoscale.lag.ms=3000",
                "--set",
                "log.process.pipeline.checkpoint.interval.ms=500",
                "--set",
                "log.saver.max.instances=2");
        Coordination session = scaling.zooKeeper();
        Kafka kafka = Kafka.of(scaling)) {
      Member slow = Member.current(0, null, "localhost");
      AtomicLong beat = new AtomicLong();
      try (Closeable membership = new Members(session).join(slow)) {
        eventually()
            .until(
                () -> {
                  long number = beat.incrementAndGet();
                  new MemberReports(session)
                      .publish(slow, new MemberReports.Report(number, 0, List.of()));
                  kafka.send(0, source.stream(), Kafka.record(source, number, "waiting")).get();
                  return new Members(session).current().size() == 2;
                });
      }
      assertThat(scaling.status().path("requested").asInt()).isEqualTo(2);
    }
  }

  private static Assignment assignment() throws IOException {
    return Assignment.current(zooKeeper);
  }

  /** A saver that has reported twice since has also acted on the present assignment. */
  private static Map<Integer, Checkpoint> settledCheckpoints() throws IOException {
    MemberReports reports = new MemberReports(zooKeeper);
    for (Member saver : new Members(zooKeeper).current()) {
      long beat =
          eventually()
              .until(reports::all, all -> all.containsKey(saver.id()))
              .get(saver.id())
              .beat();
      eventually().until(() -> reports.all().get(saver.id()).beat() > beat + 1);
    }
    return new Checkpoints(zooKeeper).all();
  }
}
