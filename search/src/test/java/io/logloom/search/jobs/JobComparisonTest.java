package io.logloom.search.jobs;

import static io.logloom.search.jobs.JobLogs.FIRST_NUMBER;
import static io.logloom.search.jobs.JobLogs.nanos;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.client.api.JobDiff;
import io.logloom.client.api.JobDiff.PatternChange;
import io.logloom.client.api.JobDiff.SettingChange;
import io.logloom.record.Level;
import io.logloom.search.SearchablePartition;
import io.logloom.search.jobs.JobComparison.Run;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobComparisonTest {
  private final SearchablePartition rig = new SearchablePartition();
  private final JobLogs good = new JobLogs(rig, 1);
  private final JobLogs bad = new JobLogs(rig, 2);

  @Test
  void theEarliestErrorLeadsTheNewPatternsAndTheFirstMissingStepTheVanished() throws IOException {
    log(good, 1, "INFO Began on Mon Aug 25 01:00", "INFO Read 5 rows", "INFO Wrote", "INFO Done");
    log(
        bad,
        1,
        "INFO Began on Tue Sep 2 01:00",
        "INFO Read 7 rows",
        "INFO Stopping",
        "ERROR No space on /data/3",
        "FATAL Giving up");
    rig.new Saver().flush();

    JobDiff diff = diff();

    assertThat(diff.newPatterns().patterns())
        .extracting(PatternChange::pattern, PatternChange::firstAfter)
        .containsExactly(
            tuple("No space on <*>", 3_000L),
            tuple("Giving up", 4_000L),
            tuple("Stopping", 2_000L));
    assertThat(diff.vanishedPatterns().patterns())
        .extracting(PatternChange::pattern)
        .containsExactly("Wrote", "Done");
    assertThat(List.of(diff.job().duration(), diff.other().duration()))
        .containsExactly(4_000L, 3_000L);
    assertThat(diff.job().errors()).isEqualTo(2);
  }

  @Test
  void aPatternSurgesOnlyBeyondWhatMoreContainersExplain() throws IOException {
    log(good, 1, times(5, "INFO Spilled 1 MB"));
    log(good, 1, "WARN Retry 1");
    for (int container = 1; container <= 4; container++) {
      log(bad, container, times(5, "INFO Spilled 2 MB"));
      log(bad, container, times(5, "WARN Retry 2"));
    }

    assertThat(diff().surgingPatterns().patterns())
        .extracting(PatternChange::pattern, PatternChange::otherCount, PatternChange::count)
        .containsExactly(tuple("Retry <*>", 1L, 20L));
  }

  @Test
  void theSameMessageWithAnotherCauseIsNew() throws IOException {
    fail(good, "a.TaskException: 1\n\tat a.B\nCaused by: java.net.ConnectException: port 1");
    fail(bad, "a.TaskException: 2\n\tat a.B\nCaused by: java.net.ConnectException: port 2");
    fail(bad, "a.TaskException: 3\n\tat a.B\nCaused by: java.lang.OutOfMemoryError: heap");

    assertThat(diff().newPatterns().patterns())
        .extracting(PatternChange::pattern, PatternChange::query)
        .containsExactly(
            tuple(
                "Task failed, caused by java.lang.OutOfMemoryError: heap",
                "message:\"Task failed\""));
  }

  @Test
  void launchScriptsDifferOnlyInWhatSomebodyChanged() throws IOException {
    launchExecutor(good, 2, "-Xmx2g '-XX:+UseG1GC'", "etl-1.4.jar", "2027-01-01");
    launchExecutor(bad, 2, "-Xmx1g '-Dlevel=a b'", "etl-1.5.jar", "2027-01-02");
    launchExecutor(bad, 3, "-Xmx1g '-Dlevel=a b'", "etl-1.5.jar", "2027-01-02");
    good.print(good.source(1, "launch_container.sh"), "export ONLY_HERE=\"1\"");

    JobDiff diff = diff();

    assertThat(diff.configuration())
        .containsExactly(
            new SettingChange("containers", "-XX:+UseG1GC", null, ""),
            new SettingChange("containers", "-Xmx", "1g", "2g"),
            new SettingChange("containers", "file etl.jar", "etl-1.5.jar", "etl-1.4.jar"),
            new SettingChange("containers", "level", "a b", null));
    assertThat(diff.settingsCompared()).isTrue();
    assertThat(diff.newPatterns().total() + diff.vanishedPatterns().total()).isZero();
  }

  @Test
  void aJobsConfigurationAndSparksSettingsAreCompared() throws IOException {
    good.print(good.source(1, "job_1.configuration"), "split=1610612736", "out=/d/20270101", "a=1");
    bad.print(bad.source(1, "job_2.configuration"), "split=1879048192", "out=/d/20270102", "a=1");
    log(
        good,
        1,
        "INFO Spark configuration:\nspark.sql.shuffle.partitions=200\nspark.driver.port=1");
    log(bad, 1, "INFO Spark configuration:\nspark.sql.shuffle.partitions=8\nspark.driver.port=2");

    assertThat(diff().configuration())
        .containsExactly(
            new SettingChange("configuration", "split", "1879048192", "1610612736"),
            new SettingChange("spark", "spark.sql.shuffle.partitions", "8", "200"));
  }

  @Test
  void againstARunWithoutLogsNothingIsNew() throws IOException {
    log(bad, 1, "INFO Began");

    JobDiff diff = diff();

    assertThat(diff.newPatterns().total()).isZero();
    assertThat(diff.settingsCompared()).isFalse();
    assertThat(diff.notes()).anyMatch(note -> note.startsWith("No logs of " + good.id));
  }

  @ParameterizedTest
  @CsvSource({
    "load 2027-01-01, load 2027-02-13, true",
    "load_20270101_0200, load_20270102_0300, true",
    "etl scheduled__2027-01-01T02:00:00+00:00, etl scheduled__2027-01-02T02:00:00+00:00, true",
    "report 01/31/2027 02:00, report 02/01/2027 03:15, true",
    "sync-1798675200000, sync-1798761600123, true",
    "HIVE-0b1c2d3e-1111-4222-8333-abcdefabcdef, HIVE-ffffeeee-2222-4333-9444-012345678901, true",
    "oozie:ID=0000012-270101000000001-oozie-W, oozie:ID=0000345-270101000000001-oozie-W, true",
    "redo e1_1798675200000_0001_m_1, redo 1798675200000_0002_r_2, true",
    "load 2027-01-01T02:00Z, load 2027-01-02, true",
    "load-table1, load-table2, false",
    "shard 0017 of 2027-01-01, shard 0018 of 2027-01-01, false",
    "load 2027-01-01, unload 2027-01-01, false"
  })
  void namesOfOneJobDifferOnlyInDatesAndIds(String name, String other, boolean isSameJob) {
    assertThat(RunSpecifics.sameJobAs(name).test(other)).isEqualTo(isSameJob);
  }

  @Test
  void containersAreCountedOnlyUpToALimit() throws IOException {
    log(good, 1, "INFO Began");
    for (int container = 1; container <= 3; container++) {
      log(bad, container, "INFO Began");
    }

    JobDiff diff = new JobComparison(2).compare(rig.reader(), runOf(bad), runOf(good));

    assertThat(diff.job().containers()).isEqualTo(2);
    assertThat(diff.notices()).singleElement().asString().contains("more than 2 containers");
  }

  private JobDiff diff() throws IOException {
    return JobComparison.of(rig.reader(), runOf(bad), runOf(good), List.of(), List.of());
  }

  private static Run runOf(JobLogs job) {
    return new Run(job.id, job.target(), job.container(1)::equals, null);
  }

  private static String[] times(int count, String line) {
    return Collections.nCopies(count, line).toArray(String[]::new);
  }

  /** A line a second. Each has its level first. */
  private static void log(JobLogs job, int container, String... lines) {
    job.send(
        job.source(container, "syslog"),
        to -> {
          for (int i = 0; i < lines.length; i++) {
            String[] parts = lines[i].split(" ", 2);
            to.begin(FIRST_NUMBER + i, nanos(i), Level.valueOf(parts[0]), "SparkContext")
                .message(parts[1])
                .end();
          }
        });
  }

  private static void fail(JobLogs job, String trace) {
    job.send(
        job.source(1, ""),
        to ->
            to.begin(0, nanos(0), Level.ERROR, "Task")
                .message("Task failed")
                .throwable(trace)
                .end());
  }

  private static void launchExecutor(
      JobLogs job, int number, String options, String jar, String day) {
    String own =
        "/disk%d/%s/%s".formatted(job.id.hashCode() + number, job.id, job.container(number));
    job.print(
        job.source(number, "launch_container.sh"),
        "export JAVA_HOME=${JAVA_HOME:-\"/usr/lib/jvm\"}",
        "export NM_HOST=\"node%d\"".formatted(number),
        "export YARN_APP_ID=\"%s\"".formatted(job.id.substring(job.id.length() - 1)),
        "export RACK=\"rack%d\"".formatted(number),
        "export PRELAUNCH_OUT=\"%s/prelaunch.out\"".formatted(own),
        "ln -sf -- \"/cache/%d/%s\" \"%2$s\"".formatted(number, jar),
        "ln -sf -- \"/cache/__spark_libs__%d.zip\" \"__spark_libs__\""
            .formatted(1_000_000_000_000_000L + Math.abs(job.id.hashCode())),
        ("exec /bin/bash -c \"$JAVA_HOME/bin/java -server %s -Dlog.dir=%s '-Dspark.driver.port=%d'"
                + " YarnCoarseGrainedExecutorBackend --driver-url spark://a:%3$d --executor-id %d"
                + " --app-id %s --arg '/in/%s' 1>%2$s/stdout 2>%2$s/stderr\"")
            .formatted(options, own, day.hashCode(), number, job.id, day));
  }
}
