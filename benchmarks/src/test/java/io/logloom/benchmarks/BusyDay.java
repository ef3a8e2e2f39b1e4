package io.logloom.benchmarks;

import com.google.common.collect.Lists;
import io.logloom.client.api.Explanation.State;
import io.logloom.core.Json;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.master.jobs.CatalogFiles;
import io.logloom.master.jobs.JobDiagnostics;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import io.logloom.master.jobs.StoredJob;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A busy cluster's jobs of one day, each of which has logged. */
public final class BusyDay {
  public static final int JOBS = 20_000;
  private static final int USERS = 300;
  private static final int JOBS_A_FILE = 3_000;

  private BusyDay() {}

  /** Returns once the master lists them. */
  public static void addTo(RunningSandbox sandbox) throws Exception {
    long now = System.currentTimeMillis();
    List<StoredJob> jobs = IntStream.range(0, JOBS).mapToObj(i -> job(i, now)).toList();
    CatalogFiles files = new CatalogFiles(Storage.open(sandbox.settings(), sandbox.hadoop()));
    for (List<StoredJob> part : Lists.partition(jobs, JOBS_A_FILE)) {
      files.write(1, part);
    }
    log(jobs, sandbox);
    Product.eventually()
        .until(
            () -> Json.MAPPER.readTree(sandbox.fetch("/v3/jobs?limit=0")).path("jobs").size(),
            listed -> listed >= JOBS);
  }

  private static StoredJob job(int number, long now) {
    String user = "user" + number % USERS;
    long end = now - 4_000L * (JOBS - number) - 600_000;
    State state = number % 10 == 0 ? State.FAILED : State.SUCCEEDED;
    JobReport report =
        new JobReport(
            "load-" + number % 1_000,
            "etl",
            "SPARK",
            List.of(),
            state,
            end - 60_000,
            end,
            JobReport.Source.FINAL,
            end);
    JobPlacement placement =
        new JobPlacement(user, new Scope(user, "yarn", null), JobPlacement.Basis.OWNER);
    String id = "application_1798675200000_%04d".formatted(number + 1);
    return new StoredJob(
        new JobEntry(id, report, placement), new JobDiagnostics(state.name(), List.of(), end));
  }

  private static void log(List<StoredJob> jobs, RunningSandbox sandbox) throws Exception {
    try (Kafka kafka = Kafka.of(sandbox)) {
      List<Future<?>> sent = new ArrayList<>();
      for (StoredJob job : jobs) {
        String id = job.entry().id();
        StreamId stream = new StreamId(job.entry().namespace(), "yarn", "stderr");
        Source source =
            new Source(sent.size() + 1, stream)
                .with(Attributes.RUN, id)
                .with(Attributes.YARN_APPLICATION, id);
        sent.add(kafka.send(stream, Kafka.record(source, 0, "The job has begun")));
      }
      for (Future<?> acknowledgement : sent) {
        acknowledgement.get();
      }
    }
    sandbox.logloom().succeed("flush");
  }
}
