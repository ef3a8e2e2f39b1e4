package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.TestZooKeeper;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

final class WatchdogTest {
  private static final Member SAVER = new Member(0, "container_1", "host", 1, 1);
  private static final Set<String> RUNNING = Set.of(SAVER.place());

  @AutoClose private final TestZooKeeper zooKeeper = TestZooKeeper.start();
  private final Coordination coordination = zooKeeper.coordination();
  private final Members members = new Members(coordination);
  private final List<String> killed = new ArrayList<>();
  private Optional<String> outage = Optional.empty();
  private long now;
  private final Watchdog watchdog =
      new Watchdog(
          coordination,
          killed::add,
          () -> outage,
          new HeartbeatMonitor(Duration.ofMinutes(1), () -> now));

  WatchdogTest() throws Exception {
    // As a killed saver leaves it: in a live session, with nobody to put it back.
    coordination.writeEphemeral("/savers/" + SAVER.id(), SAVER);
    beat(1);
    after(0, RUNNING);
  }

  @Test
  void aSaverWhoseContainerHasEndedLosesItsPlaceBeforeItsSessionEnds() throws Exception {
    after(4, Set.of());

    assertThat(members.current()).isEmpty();
    assertThat(killed).isEmpty();
  }

  @Test
  void aSaverThatBeatsKeepsItsPlaceWhateverYarnSays() throws Exception {
    beat(2);
    after(4, Set.of());

    assertThat(members.current()).containsExactly(SAVER);
  }

  @Test
  void silenceCountsOnlyFromTheEndOfAnOutage() throws Exception {
    outage = Optional.of("HDFS is down");
    after(600, RUNNING);
    outage = Optional.empty();

    assertThat(after(30, RUNNING)).singleElement().asString().contains("container_1", "silent");
    assertThat(killed).isEmpty();

    after(31, RUNNING);
    assertThat(killed).containsExactly(SAVER.place());
  }

  private void beat(long beat) throws IOException {
    new MemberReports(coordination).publish(SAVER, new MemberReports.Report(beat, 0, List.of()));
  }

  private List<String> after(long seconds, Set<String> running) throws Exception {
    now += Duration.ofSeconds(seconds).toNanos();
    return watchdog.check(members.all(), running);
  }
}
