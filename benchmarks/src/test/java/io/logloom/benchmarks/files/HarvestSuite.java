package io.logloom.benchmarks.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.logloom.benchmarks.BusyDay;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.Json;
import io.logloom.it.cluster.Release;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogValue;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogWriter;

/**
 * From aggregated logs in HDFS to Kafka, by one harvester in its container of 1 GB, and reading
 * them beside {@code yarn logs}. The catalog has a {@link BusyDay}'s jobs too.
 */
public final class HarvestSuite implements Suite {
  private static final int SMALL_JOBS = 400;
  private static final int CONTAINERS = 4;
  private static final int NODES = 2;
  private static final String USER = System.getProperty("user.name");

  @Override
  public void run(SuiteContext context) throws Exception {
    try (RunningSandbox sandbox =
        RunningSandbox.start(
            context.newDirectory("sandbox"),
            "--yarn",
            "--set=harvester.num.instances=1",
            // The corpus may be old, and a backfill leaves out what has expired.
            "--set=log.pipeline.cdap.file.retention.duration.days=36500")) {
      BusyDay.addTo(sandbox);
      Trials trials = new Trials(sandbox, context.newDirectory("logs"));
      Corpus small = context.corpus().first(400);
      context
          .list("Backfills")
          .row("The corpus as one job", () -> trials.backfill(1, context.corpus()))
          .row(SMALL_JOBS + " jobs of 400 events", () -> trials.backfill(SMALL_JOBS, small))
          .print();
      context.list("A job that has just ended").row("From its upload", trials::fresh).print();
      for (int events : List.of(1_000, 10_000, 100_000, 1_000_000)) {
        Corpus job = context.corpus().first(events);
        trials.backfill(1, job);
        compareReading(context, sandbox, trials, job.size());
      }
    }
  }

  private static void compareReading(
      SuiteContext context, RunningSandbox sandbox, Trials trials, int events) throws Exception {
    String job = trials.latest().toString();
    Path script = Product.HOME.resolve("bin/logloom");
    List<Object> yarnLogs =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-cp",
            trials.conf + File.pathSeparator + Release.HADOOP.classPath(),
            "org.apache.hadoop.yarn.client.cli.LogsCLI",
            "-applicationId");
    context
        .compare("A finished job of %,d events".formatted(events))
        .row("`logloom logs`", () -> timed(sandbox, events, script, "logs", job))
        .row("`logloom why`", () -> timed(sandbox, 1, script, "why", job))
        .row("`yarn logs`", () -> timed(sandbox, events, yarnLogs, job))
        .print();
  }

  private static List<Measurement> timed(RunningSandbox sandbox, int lines, Object... command) {
    Timing.Finished finished = Timing.command(sandbox.logloom(), command);
    assertThat(finished.out().lines().count()).isGreaterThanOrEqualTo(lines);
    return List.of(Measurement.millis("Time", finished.wall()));
  }

  /** Each has new jobs, so that nothing is taken for a resend. */
  private static final class Trials {
    final Path conf;
    private final RunningSandbox sandbox;
    private final Path local;
    private final Configuration hadoop;
    private final ProcessHandle harvester;
    private int jobs;
    private long events;

    Trials(RunningSandbox sandbox, Path local) throws IOException {
      this.sandbox = sandbox;
      this.local = local;
      this.conf = sandbox.directory().resolve("conf");
      this.hadoop = sandbox.hadoop();
      // Closing a file would otherwise take 400 ms.
      hadoop.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
      hadoop.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
      Product.eventually().until(() -> harvesterPid() > 0);
      harvester = ProcessHandle.of(harvesterPid()).orElseThrow();
    }

    private long harvesterPid() throws IOException {
      return Json.MAPPER
          .readTree(sandbox.fetch("/v3/status"))
          .at("/harvest/harvesters/0/pid")
          .asLong();
    }

    ApplicationId latest() {
      return ApplicationId.newInstance(1_798_675_300_000L, jobs);
    }

    /** The time is that of the whole command, with the scan of YARN's directories. */
    List<Measurement> backfill(int count, Corpus each) throws Exception {
      for (int job = 0; job < count; job++) {
        aggregate(each);
      }
      Duration[] wall = new Duration[1];
      Duration cpu =
          Timing.cpu(
              List.of(harvester),
              () -> wall[0] = Timing.wall(() -> sandbox.logloom().succeed("backfill")));
      long sent = (long) count * each.size();
      events += sent;
      sandbox.logloom().succeed("flush");
      assertThat(count(USER + "/yarn/syslog")).isEqualTo(events);
      return List.of(
          Measurement.rate(sent, cpu),
          new Measurement("jobs a second", count * 1e9 / wall[0].toNanos(), true),
          Measurement.cost("peak memory, MiB", Product.peakMemory(harvester.pid()).orElseThrow()));
    }

    /** The time from YARN's last write to a real job's file until a search finds the job's line. */
    List<Measurement> fresh() throws Exception {
      String job;
      try (Yarn yarn = new Yarn(sandbox)) {
        job = yarn.submit("fresh", "echo done > <LOG_DIR>/stdout");
      }
      Product.eventually()
          .pollInterval(Duration.ofMillis(100))
          .until(() -> count(job + "&q=file:stdout") == 1);
      long found = System.currentTimeMillis();
      var files = new org.apache.hadoop.fs.Path("/tmp/logs/%s/*/*/%s/*".formatted(USER, job));
      long uploaded = FileSystem.get(hadoop).globStatus(files)[0].getModificationTime();
      return List.of(Measurement.millis("Until found", Duration.ofMillis(found - uploaded)));
    }

    private long count(String target) throws IOException {
      String answer = sandbox.fetch("/v3/search/count?since=all&timeout=0&target=" + target);
      return Json.MAPPER.readTree(answer).path("count").asLong();
    }

    private void aggregate(Corpus corpus) throws IOException {
      jobs++;
      ApplicationId job = latest();
      var directory =
          new org.apache.hadoop.fs.Path(
              "/tmp/logs/%s/bucket-logs-tfile/%04d/%s".formatted(USER, jobs, job));
      FileSystem.get(hadoop).mkdirs(directory);
      int containers = 0;
      List<List<CorpusEvent>> logs =
          Lists.partition(corpus.lines(), (corpus.size() + CONTAINERS - 1) / CONTAINERS);
      for (List<List<CorpusEvent>> node : Lists.partition(logs, CONTAINERS / NODES)) {
        try (LogWriter writer = new LogWriter()) {
          var file = new org.apache.hadoop.fs.Path(directory, "node" + containers + "_8041");
          writer.initialize(hadoop, file, UserGroupInformation.getCurrentUser());
          writer.writeApplicationOwner(USER);
          for (List<CorpusEvent> lines : node) {
            ContainerId id =
                ContainerId.newContainerId(ApplicationAttemptId.newInstance(job, 1), ++containers);
            Path log = Files.createDirectories(local.resolve(job + "/" + id)).resolve("syslog");
            Files.write(log, lines.stream().map(CorpusEvent::text).toList());
            writer.append(new LogKey(id), new LogValue(List.of(local.toString()), id, USER));
            Files.delete(log);
          }
        }
      }
      // The master would wait for more files of a job that has only just ended.
      long ended = Instant.now().minus(Duration.ofHours(2)).toEpochMilli();
      FileSystem.get(hadoop).setTimes(directory, ended, -1);
    }
  }
}
