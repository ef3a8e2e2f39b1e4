package io.logloom.master.why;

import static io.logloom.record.Level.ERROR;
import static io.logloom.record.Level.INFO;
import static io.logloom.record.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.client.api.Excerpt;
import io.logloom.client.api.Explanation;
import io.logloom.client.api.Explanation.Cause;
import io.logloom.client.api.Explanation.FailedContainer;
import io.logloom.client.api.Explanation.State;
import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Scope;
import io.logloom.master.Batches;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Target;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.Test;

/** What is made of logs alone, in the words of Hadoop, Spark and Python. */
final class FailureAnalyzerTest {
  private static final String APPLICATION = "application_1700000000000_0007";
  private static final String TASK = "1700000000000_0007_m_00000";
  private static final String FRAME = "\n\tat a.B.c(B.java:1)";

  private static final Chain CHAIN =
      new Chain(0, "key", List.of(redact("ssn", "ada/load"), redact("email", "bob")), List.of());

  private final FailureAnalyzer analyzer =
      new FailureAnalyzer(new Target.Yarn(APPLICATION, null), CHAIN);
  private long now = 1_700_000_000_000L;

  @Test
  void yarnsWordsLoseWhatTheChainHidesInTheJobsNamespace() {
    ApplicationReport report = Records.newRecord(ApplicationReport.class);
    report.setUser("ada");
    report.setName("Load 078-05-1120");
    report.setFinalApplicationStatus(FinalApplicationStatus.FAILED);
    report.setDiagnostics("No row for 078-05-1120 of a@example.com with password=hunter2");
    analyzer.add(YarnReport.of(report));

    Explanation why = analyzer.explain();

    assertThat(why.diagnostics())
        .isEqualTo("No row for [redacted:ssn] of a@example.com with password=[redacted:password]");
    assertThat(why.toString()).doesNotContain("078-05-1120");
  }

  @Test
  void theMemoryLimitIsBlamedAndNotWhatTheOthersMadeOfIt() {
    own(2, ERROR, "Cache", "The cache is cold", "");
    nodeManager(INFO, "Starting resource-monitoring for " + container(3));
    nodeManager(
        WARN,
        "Container [pid=9,containerID=%s] is running 5B beyond the 'PHYSICAL' memory limit.\nDump: -Dkey=1"
            .formatted(container(2)));
    nodeManager(INFO, "Container " + container(2) + " transitioned from RUNNING to KILLING");
    nodeManager(WARN, "Exit code from container " + container(2) + " is : 143");
    own(3, ERROR, "Fetcher", "Lost it", "java.net.ConnectException: Connection refused" + FRAME);
    own(
        1,
        INFO,
        "yarn.ApplicationMaster",
        "Final app status: FAILED, exitCode: 11, (reason: Max failures)",
        "");

    Explanation why = analyzer.explain();

    assertThat(why.state()).isEqualTo(State.FAILED);
    assertThat(why.summary())
        .startsWith(container(2) + " on node7 was ended by YARN")
        .endsWith("beyond the 'PHYSICAL' memory limit.");
    assertThat(why.containers()).extracting(FailedContainer::exitCode).containsExactly(143, 11);
    assertThat(why.causes()).extracting(Cause::followOn).containsExactly(false, true);
    assertThat(why.nodeManager()).hasSize(3).extracting(Excerpt::timestamp).isSorted();
  }

  @Test
  void containersThatWereDismissedDidNotFail() {
    assign(2, "0_0");
    reportOn(
        "0_0",
        "Container killed by the ApplicationMaster.\nContainer killed on request. Exit code is 137");
    own(
        1,
        ERROR,
        "RMContainerAllocator",
        "Container complete event for unknown container " + container(4),
        "");
    own(1, INFO, "JobImpl", "job_1Job Transitioned from COMMITTING to SUCCEEDED", "");

    assertThat(analyzer.explain().summary()).isEqualTo("It succeeded.");
    assertThat(analyzer.explain().containers()).isEmpty();
  }

  @Test
  void aTaskThatSucceededOnItsNextAttemptIsNotTheCause() {
    failTask(2, "0_0", "java.io.IOException: A hiccup");
    own(1, INFO, "TaskImpl", "task_" + TASK + "0 Task Transitioned from RUNNING to SUCCEEDED", "");
    failTask(3, "1_0", "java.lang.NumberFormatException: line 17");
    failTask(4, "1_1", "java.lang.NumberFormatException: line 18");

    Explanation why = analyzer.explain();

    assertThat(why.summary())
        .isEqualTo(container(3) + " on node3 failed with java.lang.NumberFormatException: line 17");
    assertThat(why.causes())
        .extracting(Cause::count, Cause::containers)
        .containsExactly(tuple(2L, 2), tuple(1L, 1));
  }

  @Test
  void theDeepestCauseIsNotThatOfASuppressedException() {
    own(
        2,
        ERROR,
        "Job",
        "It broke",
        "a.OuterException: out"
            + FRAME
            + "\nCaused by: a.InnerException: in"
            + FRAME
            + "\n\tSuppressed: a.CloseException\n\tCaused by: a.SideException"
            + FRAME);

    assertThat(analyzer.explain().causes().get(0).cause()).isEqualTo("a.InnerException: in");
  }

  @Test
  void aTraceThatWasPrintedBelowAnotherLineIsNamedByItsOwnTitle() {
    own(
        2,
        INFO,
        "Guice",
        "Binding a.b.ExceptionHandler\nCleaning up: a.DeniedException: no",
        "\tat a.B.c(B.java:1)");

    assertThat(analyzer.explain().causes().get(0).cause()).isEqualTo("a.DeniedException: no");
  }

  @Test
  void jobHistoryAloneGivesTheStateAndTheCause() {
    own(
        1,
        ERROR,
        "jobhistory",
        "MAP_ATTEMPT_FAILED attempt_" + TASK + "0_0 FAILED: Error: a.BadException: no",
        "");
    own(1, ERROR, "jobhistory", "TASK_FAILED task_" + TASK + "0 FAILED", "");
    own(1, ERROR, "jobhistory", "JOB_FAILED job_1700000000000_0007 FAILED: Task failed", "");

    assertThat(analyzer.explain().summary())
        .isEqualTo("It failed; the likeliest error is a.BadException: no");
    assertThat(analyzer.explain().causes())
        .extracting(Cause::followOn)
        .containsExactly(false, true, true);
  }

  @Test
  void pythonPrintsTheDeepestCauseFirst() {
    String traceback = "Traceback (most recent call last):\n  File \"a.py\", line 1\n    f()\n";
    own(
        2,
        ERROR,
        "etl",
        "It broke",
        traceback + "KeyError: 'id'\n\nDuring handling:\n\n" + traceback + "RuntimeError: no");

    assertThat(analyzer.explain().summary()).endsWith("the likeliest error is KeyError: 'id'");
  }

  @Test
  void anErrorOfLongAgoDoesNotExplainAnExit() {
    own(2, ERROR, "Cache", "The cache is cold", "");
    now += 3_600_000;
    nodeManager(WARN, "Exit code from container " + container(2) + " is : 7");

    assertThat(analyzer.explain().summary()).contains("exited with code 7").doesNotContain("cold");
  }

  @Test
  void theFatalErrorIsFoundBehindAnyAmountOfNoise() {
    for (int i = 0; i < 2 * CauseRanker.MAX_KINDS; i++) {
      own(2, ERROR, "Noise", "x".repeat(i % 100) + " " + "y".repeat(i / 100), "");
    }
    own(2, INFO, "stdout", "Terminating due to java.lang.OutOfMemoryError: Metaspace", "");

    Explanation why = analyzer.explain();

    assertThat(why.summary()).endsWith("ran out of memory: java.lang.OutOfMemoryError: Metaspace");
    assertThat(why.causes().get(0).cause()).isEqualTo("java.lang.OutOfMemoryError: Metaspace");
    assertThat(why.notes()).singleElement().asString().contains("more kinds of error");
    assertThat(why.notices()).isEmpty();
  }

  private void failTask(int container, String attempt, String exception) {
    assign(container, attempt);
    own(
        1,
        ERROR,
        "TaskAttemptListenerImpl",
        "Task: attempt_" + TASK + attempt + " - exited : " + exception,
        FRAME.substring(1));
    own(
        1,
        INFO,
        "TaskAttemptImpl",
        "Diagnostics report from attempt_" + TASK + attempt + ": Error: " + exception,
        FRAME.substring(1));
  }

  private void assign(int container, String attempt) {
    String text = "TaskAttempt: [attempt_%s%s] using containerId: [%s on NM: [node%d:8041]";
    own(
        1,
        INFO,
        "TaskAttemptImpl",
        text.formatted(TASK, attempt, container(container), container),
        "");
  }

  private void reportOn(String attempt, String text) {
    own(
        1,
        INFO,
        "TaskAttemptImpl",
        "Diagnostics report from attempt_" + TASK + attempt + ": " + text,
        "");
  }

  @Test
  void anErrorFromTheFutureIsTakenAtItsReceiptAndSaidToBe() {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("ann/yarn/job")));
    encoder.begin(0, 4_070_908_800_000_000_000L, ERROR, "Cache").message("Too early").end();
    analyzer.addOwnEvent(Batches.of(encoder.finish(), now), 0);

    Explanation why = analyzer.explain();

    assertThat(why.causes()).singleElement().extracting(Cause::last).asString().startsWith("2023-");
    assertThat(why.notes()).anyMatch(note -> note.contains("1 of its events claim"));
  }

  private static String container(int number) {
    return "container_e03_1700000000000_0007_01_00000" + number;
  }

  private static Step redact(String kind, String scope) {
    return new Step(Step.Action.REDACT, kind, List.of(Scope.parse(scope)), Map.of());
  }

  private void own(int container, Level level, String logger, String message, String trace) {
    Source source =
        new Source(container, new StreamId("ann", "yarn", "job"))
            .with(Attributes.CONTAINER, container(container))
            .with(Attributes.YARN_APPLICATION, APPLICATION);
    analyzer.addOwnEvent(event(source, level, logger, message, trace), 0);
  }

  private void nodeManager(Level level, String message) {
    Source source =
        new Source(99, StreamId.systemService("nodemanager")).with(Attributes.HOST, "node7");
    analyzer.addMention(event(source, level, "ContainersMonitorImpl", message, ""), 0);
  }

  private EventBatch event(
      Source source, Level level, String logger, String message, String trace) {
    RecordEncoder encoder = new RecordEncoder(source);
    encoder.begin(0, ++now * 1_000_000, level, logger).message(message).throwable(trace).end();
    return Batches.of(encoder.finish(), now);
  }
}
