package io.logloom.master.api.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.coordination.TestZooKeeper;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Roles;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

final class UnreachableJobsTest {
  private static final String ID = "application_1700000000000_0042";
  private static final StreamId STREAM = StreamId.parse("shop/spark/driver");

  private static TestZooKeeper server;
  private static Roles roles;

  private Optional<ApplicationReport> report = Optional.empty();
  private boolean logged;
  private final RefusedJvms refused = new RefusedJvms();
  private final UnreachableJobs jobs =
      new UnreachableJobs(
          application -> report,
          (application, streams) -> logged && streams.test(STREAM),
          roles,
          refused);

  @BeforeAll
  static void start() throws Exception {
    server = TestZooKeeper.start();
    roles = new Roles(server.coordination(), user -> Set.of());
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void eachCauseIsNamed() throws IOException {
    assertThat(toldTo("operate:ann")).contains("YARN knows no such job");
    yarnSays(YarnApplicationState.ACCEPTED);
    assertThat(toldTo("operate:ann")).contains("ACCEPTED", "once it runs");
    yarnSays(YarnApplicationState.RUNNING);
    assertThat(toldTo("operate:ann")).contains("RUNNING", "Java agent", "logloom.url");
    refused.note(new AttachedJvms.Group(STREAM, ID), "they have no token");
    assertThat(toldTo("operate:ann")).contains("they have no token", "job-token");
    yarnSays(YarnApplicationState.KILLED);
    assertThat(toldTo("operate:ann")).contains("has ended");
  }

  @Test
  void aJobThatYarnHasForgottenIsKnownByItsLogs() throws IOException {
    logged = true;

    assertThat(toldTo("operate:shop")).contains("seems to have ended");
  }

  @Test
  void anotherTeamsJobLooksLikeNone() throws IOException {
    String ofNone = toldTo("operate:clinic");
    logged = true;
    yarnSays(YarnApplicationState.RUNNING);
    refused.note(new AttachedJvms.Group(STREAM, ID), "they have no token");

    assertThat(toldTo("operate:clinic")).isEqualTo(ofNone);
    assertThat(toldTo("operate:shop")).contains("they have no token");
  }

  @Test
  void jvmsThatWereAskingDoNotOutliveTheirJob() {
    jobs.requireNotEnded(ID);
    yarnSays(YarnApplicationState.RUNNING);
    jobs.requireNotEnded(ID);
    yarnSays(YarnApplicationState.KILLED);

    assertThatThrownBy(() -> jobs.requireNotEnded(ID)).hasMessageContaining("has ended");
  }

  private void yarnSays(YarnApplicationState state) {
    ApplicationReport said = Records.newRecord(ApplicationReport.class);
    said.setUser("ann");
    said.setYarnApplicationState(state);
    said.setFinalApplicationStatus(FinalApplicationStatus.KILLED);
    report = Optional.of(said);
  }

  private String toldTo(String grant) throws IOException {
    return jobs.explain(ID, new Caller("t", Caller.Kind.SERVICE, List.of(Grant.parse(grant))))
        .getMessage();
  }
}
