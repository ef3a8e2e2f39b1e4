package io.logloom.master.jobs;

import static io.logloom.master.jobs.Harvest.State.AWAITED;
import static io.logloom.master.jobs.Harvest.State.DONE;
import static io.logloom.master.jobs.Harvest.State.FAILED;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.http.access.PlacementRule;
import io.logloom.master.jobs.harvest.HarvestStart;
import io.logloom.master.jobs.harvest.ReadAccessCheck;
import io.logloom.record.QuotaLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HarvestTest extends HarvestTestBase {
  private static final String SCRIPT = "launch_container.sh";
  private static final String IN_CLINIC = "exec java -Dlogloom.namespace=clinic Task";

  @ParameterizedTest
  @ValueSource(
      strings = {"logs", "logs-tfile", "bucket-logs-tfile", "bucket-logs-ifile", "bucket-own"})
  void aJobIsReadInEachLayoutAndThenLeftAlone(String suffix) throws IOException {
    hadoop.set("yarn.log-aggregation.file-formats", "IFile, TFile, Other");
    hadoop.set("yarn.log-aggregation.Other.remote-app-log-dir-suffix", "own");
    startLeader();
    schedule();
    layout = suffix;
    hdfs.listed.clear();
    String job = aggregated("ann", "one", "two");

    runFor(4);

    assertThat(stored).containsExactlyInAnyOrder("ann one", "ann two");
    assertThat(entry(master, job).harvest())
        .extracting(Harvest::state, Harvest::open, Harvest::read)
        .containsExactly(DONE, false, Map.of());
    assertThat(queue.entries()).isEmpty();
    assertThat(hdfs.listed).containsOnly(job);
    hdfs.listed.clear();
    runFor(40);
    assertThat(hdfs.listed).isEmpty();
  }

  @Test
  void onlyJobsThatEndAfterTheFirstStartAreIncluded() throws IOException {
    long first = clock.millis();
    pass(Duration.ofDays(1));

    HarvestStart later = new HarvestStart(session, () -> 1, clock);

    assertThat(List.of(later.includes(first - 1), later.includes(first)))
        .containsExactly(false, true);
    assertThat(new HarvestStart(session, () -> 0, clock).includes(Long.MAX_VALUE)).isFalse();
  }

  @Test
  void aJobOverItsQuotaHasItsReportByTheEndOfItsHarvest() throws IOException {
    quota = QuotaLevel.WARN;
    aggregated("ada", "chatter");

    runFor(10);

    assertThat(stored).containsExactly("ada Logloom dropped 1 events: 1 INFO over the daily quota");
  }

  @Test
  void nodesAreReadAsTheyUploadAlsoLongAfterYarnHasGivenUp() throws IOException {
    String job = aggregated("ann", "early");
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.RUNNING);
    upload("ann", job, "slow_8041.tmp", Map.of("stdout", "partial"));
    upload("ann", job, "open_8041", Map.of("stdout", "indexed"));
    hdfs.beingWritten.add("open_8041");
    runFor(14);
    assertThat(stored).containsExactly("ann early");
    assertThat(stateOf(job)).isEqualTo(AWAITED);

    hdfs.beingWritten.clear();
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.TIME_OUT);
    runFor(4);
    assertThat(problemOf(job)).startsWith("A node has not uploaded");
    assertThat(stateOf(job)).isEqualTo(FAILED);

    pass(Duration.ofHours(5));
    startLeader();
    runFor(2);
    List<String> opened = new ArrayList<>();
    hdfs.onOpen = opened::add;
    upload("ann", job, "late_8041", Map.of("stdout", "late"));
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.SUCCEEDED);
    runFor(20);
    assertThat(stored).containsExactly("ann early", "ann indexed", "ann late");
    assertThat(opened).containsOnly("late_8041");
    assertThat(stateOf(job)).isEqualTo(DONE);
  }

  @Test
  void aRunningJobIsLookedAtOnlyOnceItRolls() throws IOException {
    String job = yarn.submit("ann", "stream");
    runFor(20);
    assertThat(hdfs.listed).doesNotContain(job);

    upload("ann", job, "node_8041_1700000000000", Map.of("stdout", "first"));
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.RUNNING);
    runFor(4);
    upload("ann", job, "node_8041_1700003600000", Map.of("stdout", "second"));
    runFor(20);
    assertThat(stored).containsExactly("ann first", "ann second");
    assertThat(stateOf(job)).isEqualTo(AWAITED);

    yarn.end(job, FinalApplicationStatus.SUCCEEDED, "");
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.SUCCEEDED);
    runFor(4);
    assertThat(stateOf(job)).isEqualTo(DONE);
  }

  @Test
  void jobsAreReadAndCompletedWithoutAWordFromTheResourceManager() throws IOException {
    String hidden = aggregated("ann", "one");
    yarn.report(hidden).setLogAggregationStatus(null);
    String neverRan = yarn.run("ann", "killed in its queue");
    yarn.report(neverRan).setLogAggregationStatus(LogAggregationStatus.NOT_START);
    runFor(14);
    assertThat(stored).containsExactly("ann one");
    assertThat(stateOf(hidden)).isEqualTo(AWAITED);

    runFor(50);

    assertThat(List.of(stateOf(hidden), stateOf(neverRan))).containsOnly(DONE);
  }

  @Test
  void logsThatAreNotWhereTheSettingsSayAreReported() throws IOException {
    layout = "elsewhere";
    String job = aggregated("ann", "one");

    runFor(2);

    assertThat(stateOf(job)).isEqualTo(FAILED);
    assertThat(problemOf(job)).contains("not where the master's yarn-site.xml says");
  }

  @Test
  void oneNodesChoiceOfANamespaceHoldsForTheNodesBeforeIt() throws IOException {
    grant("ann", "write:clinic");
    String job = aggregated("ann", "master");
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.RUNNING);
    runFor(4);
    String script = "exec /bin/bash -c \"java -Dlogloom.namespace=clinic Executor\"";
    upload("ann", job, "worker_8041", Map.of("stdout", "task", "launch_container.sh", script));
    String other = aggregated("bob");
    upload("bob", other, "worker_8041", Map.of("stdout", "forged", "launch_container.sh", script));

    runFor(12);

    assertThat(stored).containsExactlyInAnyOrder("clinic master", "clinic task", "bob forged");
    assertThat(entry(master, job).namespace()).isEqualTo("clinic");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theMastersNodeWaitsForOneThatUploadsLater(boolean rolls) throws IOException {
    grant("ann", "write:clinic");
    String job = rolls ? yarn.submit("ann", "stream") : yarn.run("ann", "load");
    String time = rolls ? "_1700000000000" : "";
    yarn.report(job).setLogAggregationStatus(LogAggregationStatus.RUNNING);
    upload("ann", job, "master_8041" + time, Map.of("stdout", "master"));
    runFor(60);
    upload("ann", job, "worker_8041" + time, Map.of("stdout", "task", SCRIPT, IN_CLINIC));

    runFor(90);

    assertThat(stored).containsExactlyInAnyOrder("clinic master", "clinic task");
  }

  @Test
  void theChoiceOfANodesLastContainerHoldsForThoseBeforeIt() throws IOException {
    grant("ann", "write:clinic");
    String job = aggregated("ann");
    List<Map<String, String>> containers = new ArrayList<>(nCopies(9, Map.of("stdout", "map")));
    containers.add(Map.of(SCRIPT, IN_CLINIC));
    upload("ann", job, "node_8041", containers);

    runFor(4);

    assertThat(stored).hasSize(9).containsOnly("clinic map");
  }

  @Test
  void linesWithoutATimeThatAnAgentMayHaveSentBeforeADeletionStayAway() throws IOException {
    String followed = yarn.submit("ann", "followed");
    String other = yarn.submit("ann", "other");
    master.placer().place(followed, claim(null, PlacementRule.Choice.NONE), service("write:*"));
    runFor(4);
    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("ann"), clock.millis()));
    runFor(4);
    for (String job : List.of(followed, other)) {
      upload("ann", job, "a_8041", Map.of("stdout", "bare of " + job));
      upload("ann", job, "b_8041", Map.of("stdout", "banner\n" + now + " INFO a.B: later"));
      yarn.end(job, FinalApplicationStatus.SUCCEEDED, "");
      yarn.report(job).setLogAggregationStatus(LogAggregationStatus.SUCCEEDED);
    }

    runFor(6);

    assertThat(stored)
        .containsExactlyInAnyOrder("ann later", "ann bare of " + other, "ann banner", "ann later");
  }

  @Test
  void aDamagedOrForeignFileIsReportedAndCostsOnlyItself() throws IOException {
    String damaged = aggregated("ann", "good");
    Path file = upload("ann", damaged, "a_8041", Map.of("stdout", "lost"));
    Files.write(file, new byte[100]);
    String foreign = aggregated("bob", "own");
    upload("bob", foreign, "moved_8041", Map.of("stdout", "a secret of eve's"));
    hdfs.owners.put("moved_8041", "eve");

    runFor(4);

    assertThat(stored).containsExactlyInAnyOrder("ann good", "bob own");
    assertThat(problemOf(damaged)).startsWith("Cannot read the aggregated file a_8041: ");
    assertThat(problemOf(foreign)).endsWith("moved_8041: it belongs to eve");
    assertThat(harvesting.status().failed()).isEqualTo(2);
    assertThat(harvesting.status().problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"write:ann", "write:clinic"})
  void aFileThatUsesUpItsTimeIsOpenedOnceAndCostsOnlyItself(String right) throws IOException {
    grant("ann", right);
    String job = aggregated("ann", "before", "costly", "after");
    List<String> opened = new ArrayList<>();
    hdfs.onOpen =
        name -> {
          opened.add(name);
          cpu.advance(Duration.ofSeconds(name.startsWith("node1") ? 31 : 29));
        };

    runFor(8);

    assertThat(stored).containsExactlyInAnyOrder("ann before", "ann after");
    assertThat(opened).containsOnlyOnce("node1_8041");
    assertThat(problemOf(job)).contains("node1_8041: it holds too much for its size");
  }

  @Test
  void aFileThatHdfsCannotServeIsReadWhenItCan() throws IOException {
    hdfs.onOpen =
        name -> {
          if (name.startsWith("node0")) {
            throw new IOException("Could not obtain block");
          }
        };
    String job = aggregated("ann", "away", "here");
    runFor(8);
    assertThat(stored).containsExactly("ann here");
    assertThat(problemOf(job)).endsWith("Could not obtain block");

    hdfs.onOpen = name -> {};
    runFor(32);

    assertThat(stored).containsExactly("ann here", "ann away");
    assertThat(stateOf(job)).isEqualTo(DONE);
  }

  @Test
  void anOutageOfKafkaIsNoFilesFault() throws IOException {
    String job = aggregated("ann", "one");
    schedule();
    kafkaIsDown = true;
    for (int attempt = 0; attempt < 5; attempt++) {
      assertThatThrownBy(harvester::step).hasMessage("Kafka did not answer in time");
      schedule();
    }

    kafkaIsDown = false;
    runFor(4);

    assertThat(stored).containsExactly("ann one");
    assertThat(stateOf(job)).isEqualTo(DONE);
  }

  @Test
  void aFileThatKillsHarvestersIsGivenUpAndTheRestIsStoredOnce() throws IOException {
    String job = aggregated("ann", "before", "poison", "after");
    hdfs.onOpen =
        name -> {
          if (name.startsWith("node1")) {
            throw new OutOfMemoryError("poison");
          }
        };
    for (int crash = 0; crash < 3; crash++) {
      assertThatThrownBy(() -> runFor(2)).hasMessage("poison");
      startHarvester(0);
    }

    runFor(6);

    assertThat(stored).containsExactlyInAnyOrder("ann before", "ann after");
    assertThat(problemOf(job)).endsWith("node1_8041: 2 harvesters ended while they read it");
  }

  @Test
  void otherJobsHaveTheirTurnBetweenFilesThatKillHarvesters() throws IOException {
    // So that each file is opened in the search for a choice, before any is read.
    grant("ann", "write:clinic");
    String job = aggregated("ann", "poison", "poison", "after");
    schedule();
    upload("bob", aggregated("bob"), "other_8041", Map.of("stdout", "waiting"));
    hdfs.onOpen =
        name -> {
          if (name.matches("node[01].*")) {
            throw new OutOfMemoryError("poison");
          }
        };
    for (int crash = 1; crash <= 6; crash++) {
      assertThatThrownBy(() -> runFor(4)).hasMessage("poison");
      startHarvester(0);
      assertThat(stored).hasSize(crash > 3 ? 1 : 0);
    }
    runFor(6);
    assertThat(stored).containsExactly("bob waiting", "ann after");
    assertThat(problemOf(job)).contains("node0_8041 and 1 more");
  }

  @Test
  void aTaskThatKeepsFailingDoesNotHoldUpLaterOnes() throws IOException {
    inDefault.add(aggregated("ann", "stuck"));
    numbersInDefault =
        () -> {
          throw new IOException("Cannot read all of default/yarn");
        };
    schedule();
    aggregated("bob", "later");
    schedule();
    assertThatThrownBy(harvester::step).hasMessage("Cannot read all of default/yarn");
    schedule();
    assertThat(harvester.step()).isTrue();
    assertThat(stored).containsExactly("bob later");

    numbersInDefault = NumberSet::new;
    runFor(2);
    assertThat(stored).containsExactly("bob later", "ann stuck");
  }

  @Test
  void aLiveHarvestersTaskIsLeftToItAndAStoppedOnesIsNoCrash() throws IOException {
    String job = aggregated("ann", "one");
    schedule();
    kafkaIsDown = true;
    assertThatThrownBy(harvester::step).isInstanceOf(IOException.class);
    kafkaIsDown = false;
    var first = claimer;
    startHarvester(1);
    assertThat(harvester.step()).isFalse();

    first.releaseAll();
    runFor(2);

    assertThat(queue.entries().get(job).crashes()).isZero();
    assertThat(stored).containsExactly("ann one");
  }

  @Test
  void aHugeJobTakesTurnsWithTheOthers() throws IOException {
    aggregated("ann", "a", "b", "c");
    hdfs.onOpen = name -> ticker.advance(Duration.ofSeconds(11));
    runFor(2);
    aggregated("bob", "small");
    runFor(8);

    assertThat(stored).hasSize(4).last().asString().startsWith("ann");
  }

  @Test
  void deniedJobsCostFewLooksAndAreReadOnceTheyMayBe() throws IOException {
    assertThat(harvesting.checkAccess().detail()).contains("untested");
    hdfs.deniedUsers.add("ann");
    for (int job = 0; job < 20; job++) {
      aggregated("ann", "line " + job);
    }
    runFor(2);
    hdfs.listed.clear();
    runFor(30);
    assertThat(hdfs.listed).hasSizeLessThan(5);
    assertThat(harvesting.status().problems()).singleElement().asString().contains("of 20 jobs");
    ReadAccessCheck.Result check = harvesting.checkAccess();
    assertThat(check.ok()).isFalse();
    assertThat(check.remedy().orElseThrow()).contains("the group mapred", "-setfacl -R -m user:");

    hdfs.deniedUsers.clear();
    runFor(14);

    assertThat(stored).hasSize(20);
    assertThat(harvesting.status().problems()).isEmpty();
    assertThat(harvesting.checkAccess().remedy()).isEmpty();
  }
}
