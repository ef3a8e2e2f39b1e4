package io.logloom.master.jobs;

import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.client.api.Explanation.State;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.PlacementRule.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.apache.commons.io.function.IOConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JobCatalogTest extends JobsTestBase {
  @Test
  void filesStayFewAndAStandbyFollowsTheirCompaction() throws IOException {
    Jobs leader = start();
    Jobs standby = start();
    String first = yarn.end(yarn.submit("ann", "first"), FAILED, "Out of disk");
    lead(leader);
    standby.catalog().sync(false);

    for (int i = 0; i < 40; i++) {
      yarn.run("ann", "load");
      lead(leader);
    }

    assertThat(files()).hasSizeLessThan(18);
    assertThat(standby.recorder().diagnostics(entry(standby, first)).text())
        .isEqualTo("Out of disk");
    assertThat(ids(standby, ADMIN)).hasSize(41);
    assertThat(ids(start(), ADMIN)).hasSize(41);
  }

  @Test
  void aDeposedLeaderThatWritesLateUndoesNothing() throws IOException {
    Jobs deposed = start();
    String id = yarn.submit("ann", "load");
    deposed.poller().poll(true);
    deposed.catalog().setHarvest(entry(deposed, id), harvest(Harvest.State.AWAITED));
    pass(Duration.ofMinutes(1));
    Jobs leader = start();
    yarn.end(id, FAILED, "Out of disk");
    lead(leader);
    leader.catalog().setHarvest(entry(leader, id), harvest(Harvest.State.DONE));
    lead(leader);

    yarn.restartWithoutRecovery();
    lead(deposed);
    lead(leader);

    for (Jobs master : List.of(deposed, leader, start())) {
      JobEntry job = entry(master, id);
      assertThat(job.state()).isEqualTo(State.FAILED);
      assertThat(master.catalog().harvestState(job)).isEqualTo(Harvest.State.DONE);
      assertThat(master.recorder().diagnostics(job).text()).isEqualTo("Out of disk");
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2})
  void failingStorageAndRestartsLoseNothingThatWasSaved(int seed) throws IOException {
    Random random = new Random(seed);
    List<Jobs> masters = new ArrayList<>(List.of(start(), start()));
    Map<String, String> saved = new HashMap<>();
    for (int round = 0; round < 80; round++) {
      fault =
          method -> {
            if (random.nextInt(25) == 0) {
              throw new IOException("HDFS fails at " + method);
            }
          };
      String id = yarn.end(yarn.submit("ann", "load"), FAILED, "cause " + round);
      int which = random.nextInt(masters.size());
      try {
        lead(masters.get(which));
        saved.put(id, "cause " + round);
      } catch (IOException e) {
        fault = IOConsumer.noop();
        masters.set(which, random.nextBoolean() ? start() : masters.get(which));
      }
      yarn.restartWithoutRecovery();
    }
    fault = IOConsumer.noop();

    Jobs last = start();

    assertThat(saved).hasSizeGreaterThan(30);
    for (var job : saved.entrySet()) {
      assertThat(last.recorder().diagnostics(entry(last, job.getKey())).text())
          .isEqualTo(job.getValue());
    }
  }

  @Test
  void whileTheStoreIsDownChangesAreKeptAndAnswersSaySo() throws IOException {
    Jobs master = start();
    Jobs late = open();
    String id = yarn.end(yarn.submit("ann", "load"), FAILED, "Out of disk");
    fault =
        method -> {
          throw new IOException("No NameNode");
        };

    assertThatThrownBy(() -> lead(master)).hasMessage("No NameNode");
    assertThatThrownBy(() -> late.catalog().sync(false)).hasMessage("No NameNode");

    assertThat(master.recorder().diagnostics(entry(master, id)).text()).isEqualTo("Out of disk");
    assertThat(master.catalog().notices()).singleElement().asString().contains("No NameNode");
    assertThatThrownBy(() -> ids(late, ADMIN)).hasMessageContaining("not available: No NameNode");
    assertThat(late.resolver().target("shop", ADMIN, scope -> false)).isEmpty();
    fault = IOConsumer.noop();
    lead(master);
    assertThat(ids(start(), ADMIN)).containsExactly(id);
  }

  @Test
  void aDamagedFileCostsOnlyItselfAndIsNamed() throws IOException {
    Jobs master = start();
    yarn.run("ann", "lost");
    lead(master);
    String kept = yarn.run("ann", "kept");
    lead(master);
    byte[] bytes = Files.readAllBytes(files().get(0));
    bytes[bytes.length / 2] ^= 1;
    Files.write(files().get(0), bytes);

    Jobs next = start();

    assertThat(ids(next, ADMIN)).containsExactly(kept);
    assertThat(next.catalog().notices())
        .singleElement()
        .asString()
        .contains(files().get(0).getFileName().toString());
    Files.delete(files().get(0));
    next.catalog().sync(false);
    assertThat(next.catalog().notices()).isEmpty();
  }

  @Test
  void anEntryExpiresWithItsLogsAndYarnDoesNotBringItBack() throws IOException {
    retention = retention.withRule(Scope.parse("bob/spark"), OptionalInt.of(30));
    Jobs master = start();
    yarn.run("ann", "expires");
    String running = yarn.submit("ann", "streams");
    String longer = yarn.run("bob", "is kept longer");
    String backfilled = yarn.run("ann", "is harvested late");
    lead(master);
    pass(Duration.ofDays(6));
    master.catalog().setHarvest(entry(master, backfilled), harvest(Harvest.State.DONE));
    pass(Duration.ofDays(2));

    assertThat(ids(master, ADMIN)).containsExactly(running, longer, backfilled);
    lead(master);
    Jobs next = start();
    lead(next);

    assertThat(ids(next, ADMIN)).containsExactly(running, longer, backfilled);
    assertThat(storedText()).doesNotContain("expires");
  }

  @Test
  void deletingANamespaceTakesItsEndedJobsAtOnceAndThenFromTheFiles() throws IOException {
    Jobs master = start();
    String id = yarn.submit("ann", "private");
    String other = yarn.run("bob", "load");
    lead(master);
    yarn.end(id, FAILED, "embarrassing");
    lead(master);

    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("ann"), clock.millis()));

    assertThat(ids(master, ADMIN)).containsExactly(other);
    String later = yarn.run("ann", "later");
    lead(master);
    assertThat(storedText()).doesNotContain("private", "embarrassing");
    assertThat(ids(start(), ADMIN)).containsExactly(other, later);
  }

  @Test
  void aJobThatItsTeamDeletedDoesNotReturnAsItsOwners() throws IOException {
    grant("ann", "write:shop");
    Jobs master = start();
    String id = yarn.end(yarn.submit("ann", "private"), FAILED, "embarrassing");
    master.placer().place(id, claim(null, new Choice("shop", null, null)), ADMIN);
    lead(master);
    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("shop"), clock.millis()));
    lead(master);

    Jobs next = start();
    lead(next);
    var written = files();
    pass(Duration.ofHours(1));
    lead(next);

    assertThat(ids(next, ADMIN)).isEmpty();
    assertThat(storedText()).doesNotContain("private", "embarrassing");
    assertThat(files()).isEqualTo(written);
    pass(Duration.ofDays(7));
    lead(next);
    assertThat(files()).isEmpty();
  }

  @Test
  void beyondItsMemoryItDropsTheOldestAndSaysSo() throws IOException {
    maxJobs = 3;
    Jobs master = start();
    List<String> all = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      assertThat(master.catalog().overflow().isPresent()).isEqualTo(i >= 3);
      all.add(yarn.run("ann", "load"));
      pass(Duration.ofHours(1));
      lead(master);
    }

    assertThat(ids(master, ADMIN)).isEqualTo(all.subList(2, 5));
  }

  @Test
  void directoriesOfMadeUpJobsCrowdOutNoRealJob() throws IOException {
    maxJobs = 3;
    Jobs master = start();
    String real = yarn.run("ann", "load");
    lead(master);

    // Faster than the purges that come with time.
    for (int i = 0; i < 5; i++) {
      pass(Duration.ofSeconds(1));
      long time = clock.millis();
      master
          .recorder()
          .addFound("application_1_" + i, "mallory", time, time, harvest(Harvest.State.AWAITED));
    }
    lead(master);

    assertThat(ids(master, ADMIN)).containsExactly(real, "application_1_3", "application_1_4");
  }

  @Test
  void aWeekOfABusyClusterFillsFewFiles() throws IOException {
    Jobs master = start();
    for (int i = 0; i < 140_000; i++) {
      long end = clock.millis() - 4_000L * i;
      String user = "user" + i % 300;
      JobReport report =
          new JobReport(
              "load " + i,
              "etl",
              "SPARK",
              List.of(),
              State.FAILED,
              end - 1,
              end,
              JobReport.Source.FINAL,
              end);
      JobPlacement placement =
          new JobPlacement(user, new Scope(user, "yarn", null), JobPlacement.Basis.OWNER);
      JobEntry job = new JobEntry("application_1_" + i, report, placement);
      master.catalog().add(new StoredJob(job, new JobDiagnostics("cause " + i, List.of(), end)));
    }
    master.catalog().sync(true);

    Jobs next = start();

    assertThat(files()).hasSizeLessThan(50);
    assertThat(next.catalog().jobs().count()).isEqualTo(140_000);
    JobEntry found = next.resolver().resolve("load 77777", ADMIN).job();
    assertThat(next.recorder().diagnostics(found).text()).isEqualTo("cause 77777");
  }
}
