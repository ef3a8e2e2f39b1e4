package io.logloom.benchmarks.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.BusyDay;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.Json;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.util.List;

/** Listing the jobs of a {@link BusyDay}, with the store in HDFS. */
public final class JobsSuite implements Suite {
  private static final int PAGE = 100;

  @Override
  public void run(SuiteContext context) throws Exception {
    try (RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"), "--yarn")) {
      BusyDay.addTo(sandbox);
      Requests requests = new Requests(sandbox);
      context
          .list("20,000 jobs")
          .times(5)
          .row("`GET /v3/jobs`", lists(requests, "", PAGE))
          .row("`GET /v3/jobs?name=…&state=…`", lists(requests, "?name=load-7&state=FAILED", PAGE))
          .row("`GET /v3/jobs?limit=0`", lists(requests, "?limit=0", BusyDay.JOBS))
          .row("`GET /v3/logs?target=last`", requests.lines("/v3/logs?target=last", 1))
          .row("`logloom jobs`", prints(sandbox, PAGE + 1, "jobs"))
          .print();
    }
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
