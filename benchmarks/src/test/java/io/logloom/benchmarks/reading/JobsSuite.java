package io.logloom.benchmarks.reading;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.client.api.Explanation.State;
import io.logloom.core.Json;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.StoreSettings;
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
import io.logloom.store.storage.LocalStorage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** The catalog with a busy cluster's jobs of one day, each of which has logged. */
public final class JobsSuite implements Suite {
  private static final int JOBS = 20_000;
  private static final int USERS = 300;
  private static final int JOBS_A_FILE = 3_000;
  private static final int PAGE = 100;

  @Override
  public void run(SuiteContext context) throws Exception {
    long now = System.currentTimeMillis();
    List<StoredJob> jobs = IntStream.range(0, JOBS).mapToObj(i -> job(i, now)).toList();
    Path root = context.newDirectory("store");
    for (List<StoredJob> part : Lists.partition(jobs, JOBS_A_FILE)) {
      new CatalogFiles(LocalStorage.ownerOnly(root)).write(1, part);
    }
    String setting = StoreSettings.ROOT.key() + "=" + root.toUri();
    try (RunningSandbox sandbox =
        RunningSandbox.start(context.newDirectory("sandbox"), "--set", setting)) {
      log(jobs, sandbox);
      Requests requests = new Requests(sandbox);
      context
          .list("20,000 jobs")
          .row("`GET /v3/jobs`", lists(requests, "", PAGE))
          .row("`GET /v3/jobs?name=…&state=…`", lists(requests, "?name=load-7&state=FAILED", PAGE))
          .row("`GET /v3/jobs?limit=0`", lists(requests, "?limit=0", JOBS))
          .row("`GET /v3/logs?target=last`", requests.lines("/v3/logs?target=last", 1))
          .row("`logloom jobs`", prints(sandbox, PAGE + 1, "jobs"))
          .print();
    }
  }

  private static StoredJob job(int number, long now) {
    String user = "user" + number % USERS;
    long end = now - 4_000L * (JOBS - number);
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

  private static ResultTable.Trial lists(Requests requests, String query, int jobs) {
    return Requests.timed(
        () ->
            assertThat(Json.MAPPER.readTree(requests.get("/v3/jobs" + query)).path("jobs"))
                .hasSize(jobs)
                .allMatch(job -> job.path("events").asInt() == 1));
  }

  private static ResultTable.Trial prints(RunningSandbox sandbox, int lines, String command) {
    return () -> {
      Timing.Finished finished =
          Timing.command(sandbox.logloom(), Product.HOME.resolve("bin/logloom"), command);
      assertThat(finished.out()).hasLineCount(lines);
      return List.of(Requests.time(finished.wall()));
    };
  }
}
