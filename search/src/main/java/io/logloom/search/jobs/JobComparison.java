package io.logloom.search.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.logloom.client.api.JobDiff;
import io.logloom.client.api.JobDiff.ComparedRun;
import io.logloom.client.api.JobDiff.SettingChange;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import io.logloom.parsers.LaunchScript;
import io.logloom.record.Level;
import io.logloom.search.LogReader;
import io.logloom.search.aggregate.PatternDiff;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares two runs of a job, with one scan of each. */
public final class JobComparison {
  private static final int MAX_CONTAINERS = 250_000;
  private static final Duration TIME_FOR_A_RUN = Duration.ofMinutes(5);
  private static final String SPARK_SETTINGS = "Spark configuration:";
  private static final String SPARK_VERSION = "Running Spark version ";

  /**
   * A run to compare.
   *
   * @param events those of the run that the caller may read
   * @param report null if only the run's logs are known
   */
  public record Run(
      String id, Target events, Predicate<String> isMaster, @Nullable Report report) {}

  /**
   * What YARN has told of a run. Times are epoch milliseconds; {@code end} is now while it runs.
   */
  public record Report(
      String name, String user, String queue, String state, long start, long end) {}

  private final PatternDiff patterns = new PatternDiff();
  private final Set<String> notices = new LinkedHashSet<>();
  private final List<String> notes = new ArrayList<>();

  private final int maxContainers;

  JobComparison(int maxContainers) {
    this.maxContainers = maxContainers;
  }

  /** The answer begins with the caller's own notices and notes. */
  public static JobDiff of(
      LogReader reader, Run job, Run other, List<String> notices, List<String> notes)
      throws IOException {
    JobComparison comparison = new JobComparison(MAX_CONTAINERS);
    comparison.notices.addAll(notices);
    comparison.notes.addAll(notes);
    return comparison.compare(reader, job, other);
  }

  JobDiff compare(LogReader reader, Run job, Run other) throws IOException {
    return result(read(reader, job, true), read(reader, other, false));
  }

  private Logs read(LogReader reader, Run run, boolean isJob) throws IOException {
    Logs logs = new Logs(run, isJob);
    reader.within(TIME_FOR_A_RUN).scan(Selection.of(run.events()), logs, notices::add);
    return logs;
  }

  private JobDiff result(Logs job, Logs other) {
    List<SettingChange> changes = new ArrayList<>();
    Report now = job.run.report();
    Report before = other.run.report();
    if (now != null && before != null && !now.queue().equals(before.queue())) {
      changes.add(new SettingChange("job", "queue", now.queue(), before.queue()));
    }
    changes.addAll(job.settings.changesFrom(other.settings));
    for (Logs logs : List.of(job, other)) {
      if (logs.events == 0) {
        notes.add(
            "No logs of %s are stored, so only its duration is compared".formatted(logs.run.id()));
      } else if (logs.settings.isEmpty()) {
        notes.add("No launch script or configuration of %s is stored".formatted(logs.run.id()));
      }
    }
    if (patterns.isFull() || job.settings.isFull() || other.settings.isFull()) {
      notices.add("The runs have too many patterns or settings to compare them all");
    }
    double growth = Math.max(1, job.containers.size() / Math.max(1.0, other.containers.size()));
    // Against no logs, everything would be new.
    PatternDiff counted = job.events > 0 && other.events > 0 ? patterns : new PatternDiff();
    PatternDiff.Result found = counted.result(job.start(), other.start(), growth);
    return new JobDiff(
        job.describe(),
        other.describe(),
        found.added(),
        found.surging(),
        found.vanished(),
        changes,
        job.settings.sharesScopeWith(other.settings),
        List.copyOf(notices),
        notes);
  }

  /** Takes one run's events. */
  private final class Logs implements BatchSink {
    final Run run;
    final boolean isJob;
    final RunSettings settings = new RunSettings();

    /** Their ids' fingerprints, since a sender can make an id as long as it likes. */
    final Set<Long> containers = new HashSet<>();

    /** Of the events that name a logger. The others may only have their file's time. */
    final LongSummaryStatistics times = new LongSummaryStatistics();

    String lastContainer = "";
    long events;
    long warnings;
    long errors;

    Logs(Run run, boolean isJob) {
      this.run = run;
      this.isJob = isJob;
    }

    @Override
    public void add(EventBatch batch, int[] rows) {
      for (int row : rows) {
        Origin origin = batch.originOf(row);
        events++;
        warnings += batch.levelOf(row) == Level.WARN ? 1 : 0;
        errors += batch.level.get(row) >= Level.ERROR.ordinal() ? 1 : 0;
        addContainer(origin.container());
        if (origin.file().equals(LaunchScript.NAME)) {
          boolean isOfMaster = run.isMaster().test(origin.container());
          batch
              .message
              .get(row)
              .lines()
              .forEach(
                  line ->
                      LaunchScript.read(
                          line, new LaunchSettings(isOfMaster ? "am" : "containers", settings)));
        } else if (origin.file().endsWith(".configuration")) {
          settings.addProperty("configuration", batch.message.get(row));
        } else if (!origin.file().equals("directory.info")) {
          addLogged(batch, row);
        }
      }
    }

    private void addContainer(String id) {
      if (id.isEmpty() || id.equals(lastContainer)) {
        return;
      }
      lastContainer = id;
      long fingerprint = Hashing.farmHashFingerprint64().hashString(id, UTF_8).asLong();
      if (containers.add(fingerprint) && containers.size() > maxContainers) {
        containers.remove(fingerprint);
        notices.add(
            "A run has more than " + maxContainers + " containers; the rest are not counted");
      }
    }

    private void addLogged(EventBatch batch, int row) {
      patterns.add(batch, row, isJob);
      String logger = batch.names.texts().get(batch.logger.get(row));
      if (!logger.isEmpty()) {
        times.accept(batch.timeOf(row));
      }
      if (logger.endsWith("SparkContext")) {
        String message = batch.message.get(row);
        if (message.startsWith(SPARK_SETTINGS)) {
          message.lines().forEach(line -> settings.addProperty("spark", line));
        } else if (message.startsWith(SPARK_VERSION)) {
          settings.add("driver", "Spark version", message.substring(SPARK_VERSION.length()));
        }
      }
    }

    long start() {
      return run.report() != null ? run.report().start() : times.getMin();
    }

    ComparedRun describe() {
      Report report = run.report();
      boolean hasTimes = report != null || times.getCount() > 0;
      long end = report != null ? report.end() : times.getMax();
      String state = report != null ? report.state() : "UNKNOWN";
      return new ComparedRun(
          run.id(),
          report != null ? report.name() : null,
          report != null ? report.user() : null,
          state,
          hasTimes ? IsoTimeWriter.format(start()) : null,
          hasTimes && !state.equals("RUNNING") ? IsoTimeWriter.format(end) : null,
          hasTimes ? end - start() : null,
          containers.size(),
          events,
          warnings,
          errors);
    }
  }
}
