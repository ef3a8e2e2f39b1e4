package io.logloom.master.jobs;

import io.logloom.master.cluster.YarnApplications;
import java.io.IOException;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.util.Records;

/** A ResourceManager whose applications a test submits and ends. */
final class FakeYarn implements YarnApplications {
  private final InstantSource clock;
  private final Map<String, ApplicationReport> applications = new LinkedHashMap<>();
  private int submitted;
  boolean isDown;

  /** How many reports and lists of attempts it has given out. */
  int answers;

  FakeYarn(InstantSource clock) {
    this.clock = clock;
  }

  String submit(String user, String name) {
    ApplicationId id = ApplicationId.newInstance(1_700_000_000_000L, ++submitted);
    ApplicationReport report = Records.newRecord(ApplicationReport.class);
    report.setApplicationId(id);
    report.setCurrentApplicationAttemptId(ApplicationAttemptId.newInstance(id, 1));
    report.setUser(user);
    report.setName(name);
    report.setQueue("root.etl");
    // The service's own applications have the type that Twill leaves them.
    report.setApplicationType(user.equals("logloom") ? "YARN" : "SPARK");
    report.setStartTime(clock.millis());
    report.setYarnApplicationState(YarnApplicationState.RUNNING);
    report.setFinalApplicationStatus(FinalApplicationStatus.UNDEFINED);
    applications.put(id.toString(), report);
    return id.toString();
  }

  /** Submits a job that succeeds at once. */
  String run(String user, String name) {
    return end(submit(user, name), FinalApplicationStatus.SUCCEEDED, "");
  }

  String end(String id, FinalApplicationStatus status, String diagnostics) {
    ApplicationReport report = report(id);
    report.setYarnApplicationState(YarnApplicationState.FINISHED);
    report.setFinalApplicationStatus(status);
    report.setDiagnostics(diagnostics);
    report.setFinishTime(clock.millis());
    return id;
  }

  ApplicationReport report(String id) {
    return Optional.ofNullable(applications.get(id)).orElseThrow();
  }

  void restartWithoutRecovery() {
    applications.clear();
  }

  @Override
  public Optional<ApplicationReport> find(String id) throws IOException {
    return select(report -> report.getApplicationId().toString().equals(id)).stream().findAny();
  }

  @Override
  public List<ApplicationReport> notEnded() throws IOException {
    return select(report -> report.getFinishTime() == 0);
  }

  @Override
  public List<ApplicationReport> endedSince(long time) throws IOException {
    return select(report -> report.getFinishTime() >= time);
  }

  @Override
  public List<ApplicationAttemptReport> attempts(ApplicationReport application) {
    answers++;
    return IntStream.rangeClosed(1, application.getCurrentApplicationAttemptId().getAttemptId())
        .mapToObj(
            number -> ApplicationAttemptId.newInstance(application.getApplicationId(), number))
        .map(
            id -> {
              ApplicationAttemptReport attempt = Records.newRecord(ApplicationAttemptReport.class);
              attempt.setApplicationAttemptId(id);
              attempt.setAMContainerId(ContainerId.newContainerId(id, 1));
              attempt.setHost("node7/10.0.0.7");
              attempt.setDiagnostics(application.getDiagnostics());
              return attempt;
            })
        .toList();
  }

  private List<ApplicationReport> select(Predicate<ApplicationReport> wanted) throws IOException {
    if (isDown) {
      throw new IOException("Connection refused");
    }
    List<ApplicationReport> found = applications.values().stream().filter(wanted).toList();
    answers += found.size();
    return found;
  }
}
