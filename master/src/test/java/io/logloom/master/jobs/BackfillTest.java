package io.logloom.master.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.master.jobs.harvest.Backfills;
import io.logloom.master.jobs.harvest.Backfills.Progress;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class BackfillTest extends HarvestTestBase {
  private final Backfills backfills = new Backfills(session);

  @Test
  void jobsThatWereForgottenWhileNoMasterPolledAreFoundAsFreshOnes() throws IOException {
    forgotten("ann", "before the first start");
    runFor(4);
    pass(Duration.ofMinutes(5));
    String job = aggregated("ann", "in the gap");
    yarn.restartWithoutRecovery();
    pass(Duration.ofMinutes(5));

    startLeader();
    runFor(4);

    assertThat(stored).containsExactly("ann in the gap");
    assertThat(stateOf(job)).isEqualTo(Harvest.State.DONE);
  }

  @Test
  void aBackfillReadsTheJobsThatItIsAskedForOnce() throws IOException {
    layout = "logs";
    forgotten("ann", "three days ago");
    pass(Duration.ofDays(2));
    forgotten("ann", "yesterday");
    layout = "bucket-logs-tfile";
    forgotten("bob", "bob's");
    pass(Duration.ofDays(1));
    startForTheFirstTime();
    runFor(2);

    assertThat(backfill(clock.millis() - Duration.ofDays(2).toMillis(), "ann").found()).isOne();
    assertThat(stored).containsExactly("ann yesterday imported");
    assertThat(backfill(0, null)).isEqualTo(new Progress(true, 2, 0, 0, 0));
    assertThat(stored).hasSize(3).contains("ann three days ago imported", "bob bob's imported");
    assertThat(backfill(0, null).found()).isZero();
  }

  @Test
  void nothingComesBackThatHasExpiredOrWasDeleted() throws IOException {
    forgotten("ann", "expired");
    pass(Duration.ofDays(8));
    forgotten("bob", "deleted");
    String early = line("deleted while it ran");
    retention =
        retention.withDeletion(new Retention.Deletion(Scope.parse("bob"), clock.millis() + 1));
    pass(Duration.ofHours(1));
    String kept = forgotten("bob", early + "\n" + line("kept"));
    startForTheFirstTime();

    backfill(0, null);

    assertThat(stored).containsExactly("bob kept imported");
    assertThat(ids(master, ADMIN)).containsExactly(kept);
  }

  @Test
  void aJobGoesFromTheListWithTheLastOfItsEvents() throws IOException {
    aggregated("ann", "one");
    runFor(2);
    long lastReceipt = clock.millis();
    runFor(2);

    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("ann"), lastReceipt + 1));

    assertThat(ids(master, ADMIN)).isEmpty();
  }

  @Test
  void aDirectoryCannotClaimAnotherUsersJobAndServicesAreSkipped() throws IOException {
    String anns = yarn.submit("ann", "load");
    upload("eve", anns, "node_8041", Map.of("stdout", "forged"));
    String planted = "application_1_0001";
    upload("ann", planted, "node_8041", Map.of("stdout", "planted"));
    hdfs.owners.put(planted, "eve");
    String script = "exec /bin/bash -c \"java -Dlogloom.log.name=saver Main\"";
    upload(
        "logloom",
        "application_1_0002",
        "node_8041",
        Map.of("stdout", "saver", "launch_container.sh", script));
    upload("logloom", "application_1_0003", "node_8041", Map.of("stdout", "a job of its user"));
    pass(Duration.ofHours(2));
    startForTheFirstTime();

    assertThat(backfill(0, null).found()).isOne();

    assertThat(stored).containsExactly("logloom a job of its user imported");
    assertThat(master.catalog().withId(anns)).extracting(JobEntry::user).containsExactly("ann");
  }

  @Test
  void theQueueIsBoundedAndAFreshJobGoesFirst() throws IOException {
    for (int job = 0; job < 105; job++) {
      forgotten("ann", "old " + job);
    }
    backfills.request(clock.millis(), 0, null);
    assertThat(backfills.request(clock.millis() + 1, 0, "bob")).isEmpty();
    schedule();
    assertThat(queue.entries()).hasSize(100);
    aggregated("bob", "fresh");

    runFor(14);

    assertThat(stored).hasSize(106).startsWith("bob fresh");
    assertThat(backfills.latest().orElseThrow().progress().isOver()).isTrue();
  }

  @Test
  void aSecondBackfillCountsTheJobsThatTheFirstStillAwaits() throws IOException {
    forgotten("ann", "old");
    backfills.request(clock.millis(), 0, null);
    schedule();
    pass(Duration.ofSeconds(1));

    assertThat(backfill(0, null).found()).isOne();
  }

  @Test
  void usersWhoseLogsCannotBeListedAreCounted() throws IOException {
    forgotten("ann", "closed");
    forgotten("bob", "open");
    hdfs.deniedUsers.add("ann");

    assertThat(backfill(0, null)).isEqualTo(new Progress(true, 1, 0, 0, 1));
  }

  private void startForTheFirstTime() throws IOException {
    session.delete("/harvester/start");
    startLeader();
  }

  /** A job that ended a moment ago, of which only the files are left. */
  private String forgotten(String user, String text) throws IOException {
    now = now.minus(Duration.ofMinutes(2));
    String job = aggregated(user, text);
    yarn.restartWithoutRecovery();
    pass(Duration.ofMinutes(2));
    return job;
  }

  private String line(String message) {
    return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS")
            .withZone(ZoneId.systemDefault())
            .format(now.minusSeconds(180))
        + " INFO [main] shop.Load: "
        + message;
  }

  private Progress backfill(long since, @Nullable String user) throws IOException {
    backfills.request(clock.millis(), since, user);
    runFor(6);
    Progress progress = backfills.latest().orElseThrow().progress();
    assertThat(progress.isOver()).isTrue();
    return progress;
  }
}
