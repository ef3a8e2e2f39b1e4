package io.logloom.master.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.JobsApi.Attempt;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What following, export and diff ask of the catalog. */
final class ReadingJobsTest extends JobsTestBase {
  private Jobs master;

  @BeforeEach
  void startMaster() throws IOException {
    master = start();
  }

  @Test
  void theLastGoodRunIsTheSameUsersLatestEarlierSuccessWhateverItsDate() throws IOException {
    String first = run("ann", "load 2027-01-27", FinalApplicationStatus.SUCCEEDED);
    String good = run("ann", "load 2027-01-28", FinalApplicationStatus.SUCCEEDED);
    run("ann", "load 2027-01-29", FinalApplicationStatus.FAILED);
    run("bob", "load 2027-01-29", FinalApplicationStatus.SUCCEEDED);
    run("ann", "load2 2027-01-29", FinalApplicationStatus.SUCCEEDED);
    String bad = run("ann", "load 2027-01-30", FinalApplicationStatus.FAILED);
    run("ann", "load 2027-01-30", FinalApplicationStatus.SUCCEEDED);

    assertThat(lastGoodRun(bad)).contains(good);
    assertThat(lastGoodRun(good)).contains(first);
    assertThat(lastGoodRun(first)).isEmpty();
  }

  @Test
  void withoutAHarvestAJobsLastLinesGetTimeToArrive() throws IOException {
    String id = yarn.submit("ann", "load");
    lead(master);
    pass(Duration.ofHours(1));
    assertThat(isFinal(id)).isFalse();

    yarn.end(id, FinalApplicationStatus.SUCCEEDED, "");
    lead(master);
    assertThat(isFinal(id)).isFalse();

    pass(LogCompleteness.LAST_LINES);
    assertThat(isFinal(id)).isTrue();
    assertThat(logs(id).notice()).isEmpty();
  }

  @Test
  void aHarvestIsWaitedForAndItsFailureIsNamed() throws IOException {
    harvests = true;
    String id = run("ann", "load", FinalApplicationStatus.SUCCEEDED);
    pass(Duration.ofHours(1));
    assertThat(isFinal(id)).isFalse();
    assertThat(logs(id).notice()).get().asString().contains("not all been harvested yet");

    master.catalog().setHarvest(entry(master, id), harvest(Harvest.State.FAILED));
    assertThat(isFinal(id)).isTrue();
    assertThat(logs(id).notice()).get().asString().contains("could not all be harvested");

    master.catalog().setHarvest(entry(master, id), harvest(Harvest.State.DONE));
    assertThat(isFinal(id)).isTrue();
    assertThat(logs(id).notice()).isEmpty();
  }

  @Test
  void aMasterIsTheFirstContainerOnlyInAnAttemptThatIsNotKnown() {
    ApplicationMasters masters =
        new ApplicationMasters(
            List.of(new Attempt("", "container_e1_7_0001_01_000002", null, null)));

    assertThat(
            Stream.of(
                    "e1_7_0001_01_000002",
                    "e2_7_0001_01_000001",
                    "7_0001_02_000001",
                    "7_0001_02_000002")
                .map(id -> masters.test("container_" + id)))
        .containsExactly(true, false, true, false);
  }

  private String run(String user, String name, FinalApplicationStatus status) throws IOException {
    String id = yarn.end(yarn.submit(user, name), status, "");
    lead(master);
    return id;
  }

  private Optional<String> lastGoodRun(String id) throws IOException {
    return LastGoodRun.before(entry(master, id), master.resolver(), ADMIN).map(JobEntry::id);
  }

  private LogCompleteness logs(String id) throws IOException {
    return LogCompleteness.of(entry(master, id), master.catalog());
  }

  private boolean isFinal(String id) throws IOException {
    return logs(id).isFinal(clock.millis());
  }
}
