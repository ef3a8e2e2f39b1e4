package io.logloom.master.jobs;

import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.FAILED;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.client.api.Explanation.State;
import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.junit.jupiter.api.Test;

final class JobPollerTest extends JobsTestBase {
  @Test
  void aJobOutlivesTheResourceManagerAndTheMaster() throws IOException {
    Jobs master = start();
    String id = yarn.submit("ann", "nightly load");
    yarn.report(id).setApplicationTags(Set.of("b", "a"));
    lead(master);
    assertThat(entry(master, id).state()).isEqualTo(State.RUNNING);
    yarn.end(id, FAILED, "Out of disk\n");
    lead(master);
    yarn.restartWithoutRecovery();

    Jobs next = start();
    lead(next);

    JobEntry job = entry(next, id);
    JobReport report = job.report();
    assertThat(List.of(job.name(), job.user(), job.namespace(), report.queue(), report.type()))
        .containsExactly("nightly load", "ann", "ann", "root.etl", "SPARK");
    assertThat(report.tags()).containsExactly("a", "b");
    assertThat(job.state()).isEqualTo(State.FAILED);
    assertThat(job.finished() - job.started()).isEqualTo(2_000);
    assertThat(next.recorder().diagnostics(job).text()).isEqualTo("Out of disk");
    assertThat(next.recorder().diagnostics(job).attempts())
        .containsExactly(
            new Attempt(
                "appattempt_1700000000000_0001_000001",
                "container_1700000000000_0001_01_000001",
                "node7",
                "Out of disk"));
  }

  @Test
  void aRunningJobThatYarnForgetsEndsAsUnknown() throws IOException {
    Jobs master = start();
    String id = yarn.submit("ann", "load");
    lead(master);
    yarn.restartWithoutRecovery();

    lead(master);

    assertThat(entry(master, id).state()).isEqualTo(State.UNKNOWN);
    assertThat(entry(master, id).finished()).isPositive();
  }

  @Test
  void aResourceManagerThatIsDownEndsNoJobAndIsCaughtUpWith() throws IOException {
    Jobs master = start();
    String running = yarn.submit("ann", "load");
    lead(master);
    yarn.isDown = true;
    String missed = yarn.run("ann", "short");
    pass(Duration.ofHours(1));

    assertThatThrownBy(() -> lead(master)).hasMessage("Connection refused");
    assertThat(master.poller().notice()).get().asString().contains("Connection refused");
    yarn.isDown = false;
    lead(master);

    assertThat(master.poller().notice()).isEmpty();
    assertThat(entry(master, running).state()).isEqualTo(State.RUNNING);
    assertThat(entry(master, missed).state()).isEqualTo(State.SUCCEEDED);
  }

  @Test
  void aPollWithoutNewsAsksLittleAndWritesNothing() throws IOException {
    Jobs master = start();
    for (int i = 0; i < 50; i++) {
      yarn.run("ann", "old");
      pass(Duration.ofMinutes(1));
    }
    yarn.submit("ann", "long");
    lead(master);
    var written = files();
    yarn.answers = 0;

    lead(master);

    assertThat(yarn.answers).as("the running job, and the last that ended").isEqualTo(2);
    assertThat(files()).isEqualTo(written);
  }

  @Test
  void textsAreRedactedByTheNamespacesChainAndCutBeforeTheyAreStored() throws IOException {
    String secrets = "078-05-1120 password=hunter2 ";
    String id = yarn.submit("clinic", "Find " + secrets + "n".repeat(5_000));
    yarn.report(id).setApplicationTags(Set.of(secrets));
    yarn.report(id)
        .setCurrentApplicationAttemptId(
            ApplicationAttemptId.newInstance(ApplicationId.fromString(id), 40));
    yarn.end(id, FAILED, secrets + "\uD83D\uDE00".repeat(40_000) + " the cause");
    Jobs master = start();

    lead(master);

    assertThat(storedText()).doesNotContain("078-05-1120", "hunter2").hasSizeLessThan(250_000);
    assertThat(entry(master, id).name()).startsWith("Find [redacted:ssn]").hasSizeLessThan(501);
    JobDiagnostics diagnostics = master.recorder().diagnostics(entry(master, id));
    assertThat(diagnostics.text()).startsWith("[redacted:ssn]").endsWith(" the cause");
    assertThat(diagnostics.attempts())
        .hasSize(10)
        .last()
        .extracting(Attempt::id)
        .asString()
        .endsWith("40");
  }

  @Test
  void logloomsServicesAreNoJobsButNobodyHidesBehindTheirName() throws IOException {
    yarn.submit("logloom", "logloom.log.saver");
    String other = yarn.submit("mallory", "logloom.log.saver");
    Jobs master = start();

    lead(master);

    assertThat(ids(master, ADMIN)).containsExactly(other);
  }

  @Test
  void aRunIsAJobInItsStreamWithItsRightsAndItsVerdict() throws IOException {
    Jobs master = start();
    String id = yarn.submit("logloom", "shop.web.till.0a1b2c3d");
    lead(master);
    assertThat(ids(master, ADMIN)).as("before the run has its record").isEmpty();
    StreamId stream = StreamId.parse("shop/web/till");
    runs.put(id, new RunStatus("0a1b2c3d", stream, id, 1, "", Run.State.FAILED, List.of(), ""));
    yarn.end(id, SUCCEEDED, "");

    lead(master);

    assertThat(entry(master, id).name()).isEqualTo("shop.web.till");
    assertThat(entry(master, id).state()).isEqualTo(State.FAILED);
    assertThat(ids(master, service("read:shop/web/till"))).containsExactly(id);
    assertThat(ids(master, roles.person("logloom"))).isEmpty();
  }

  @Test
  void aJobThatIsOnlyNamedLikeARunIsListedAfterAWhile() throws IOException {
    Jobs master = start();
    String id = yarn.run("logloom", "a.b.build.deadbeef");
    lead(master);
    pass(Duration.ofSeconds(15));
    yarn.run("ann", "later");
    lead(master);
    pass(Duration.ofSeconds(15));

    lead(master);

    assertThat(entry(master, id).name()).isEqualTo("a.b.build.deadbeef");
  }

  @Test
  void aJobWhoseNameEndsWithADateIsListedAtOnce() throws IOException {
    Jobs master = start();
    String spark = yarn.submit("ann", "sales.eu.load.20270131");
    String plain = yarn.submit("logloom", "load.20270131");

    lead(master);

    assertThat(ids(master, ADMIN)).containsExactly(spark, plain);
  }

  @Test
  void aJobThatHasJustEndedAwaitsItsHarvestOnlyIfThereIsAHarvester() throws IOException {
    Jobs master = start();
    String id = yarn.run("ann", "load");
    lead(master);

    assertThat(master.catalog().harvestState(entry(master, id))).isEqualTo(Harvest.State.OFF);
    harvests = true;
    assertThat(master.catalog().harvestState(entry(master, id))).isEqualTo(Harvest.State.AWAITED);
  }
}
