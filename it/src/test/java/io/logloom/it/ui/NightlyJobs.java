package io.logloom.it.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Explanation.State;
import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.master.jobs.CatalogFiles;
import io.logloom.master.jobs.JobDiagnostics;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import io.logloom.master.jobs.StoredJob;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.store.storage.LocalStorage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Two runs of ann's job, of which the second fails, and more of bob's jobs than fit a page. They
 * are written to the catalog, since the sandbox has no YARN.
 */
final class NightlyJobs {
  static final String GOOD = application(1);
  static final String FAILED = application(2);
  static final String FAILED_CONTAINER = container(2, 3);
  static final String ODD_NAME = "<img src=x onerror=alert(1)> & a/b?c";

  private static final String NAME = "nightly load";
  private static final int CONTAINERS = 12;
  private static final long MINUTE = Duration.ofMinutes(1).toMillis();

  private final long now = System.currentTimeMillis();
  private final List<StoredJob> jobs = new ArrayList<>();
  private final Kafka kafka;

  private NightlyJobs(Kafka kafka) {
    this.kafka = kafka;
  }

  static void publish(RunningSandbox sandbox, Kafka kafka) throws IOException {
    NightlyJobs made = new NightlyJobs(kafka);
    made.nightly(1, State.SUCCEEDED, 20, 2);
    made.nightly(2, State.FAILED, 10, 5);
    for (int job = 100; job < 150; job++) {
      long started = made.now - job * MINUTE;
      made.add(job, "bob", job == 100 ? ODD_NAME : "report", State.SUCCEEDED, started, 1);
    }
    new CatalogFiles(LocalStorage.ownerOnly(sandbox.directory().resolve("logs")))
        .write(1, made.jobs);
    Browser.eventually(() -> assertThat(sandbox.fetch("/v3/jobs")).contains(FAILED));
  }

  static String application(int job) {
    return String.format(Locale.ROOT, "application_1798761600000_%04d", job);
  }

  static String container(int job, int number) {
    return String.format(Locale.ROOT, "container_1798761600000_%04d_01_%06d", job, number);
  }

  private void nightly(int job, State state, int minutesAgo, int minutes) {
    long started = now - minutesAgo * MINUTE;
    add(job, "ann", NAME, state, started, minutes);
    String heap = "export HEAP_SIZE=\"%s\"".formatted(state == State.FAILED ? "small" : "large");
    for (int number = 1; number <= CONTAINERS; number++) {
      boolean fails = container(job, number).equals(FAILED_CONTAINER);
      try (EventSource script = file(job, number, "launch_container.sh");
          EventSource stdout = file(job, number, "stdout");
          EventSource stderr = file(job, number, "stderr")) {
        script.event(started, Level.INFO, "", heap).end();
        stdout.event(started, Level.INFO, "", "Hello from " + number).end();
        IntStream.range(0, fails ? 1_200 : 20)
            .forEach(
                row ->
                    stderr.event(started + row, Level.INFO, "etl.Load", "Read row " + row).end());
        if (fails) {
          stderr.event(started + MINUTE, Level.ERROR, "etl.Load", "The heap is full").end();
        }
      }
    }
  }

  private EventSource file(int job, int number, String name) {
    return new EventSource(
        kafka,
        EventSource.source("ann", "yarn", name.replace(".sh", ""), "worker" + number % 4)
            .with(Attributes.RUN, application(job))
            .with(Attributes.YARN_APPLICATION, application(job))
            .with(Attributes.CONTAINER, container(job, number))
            .with(Attributes.FILE, name));
  }

  private void add(int job, String user, String name, State state, long started, int minutes) {
    long finished = started + minutes * MINUTE;
    JobReport report =
        new JobReport(
            name,
            "root." + user,
            "SPARK",
            List.of(),
            state,
            started,
            finished,
            JobReport.Source.FINAL,
            now);
    JobPlacement placement =
        new JobPlacement(user, new Scope(user, "yarn", null), JobPlacement.Basis.OWNER);
    String diagnostics = state == State.FAILED ? "Too many executors failed" : null;
    String attempt = application(job).replace("application", "appattempt") + "_000001";
    List<Attempt> attempts =
        List.of(new Attempt(attempt, container(job, 1), "worker1", diagnostics));
    jobs.add(
        new StoredJob(
            new JobEntry(application(job), report, placement),
            new JobDiagnostics(diagnostics, attempts, now)));
  }
}
