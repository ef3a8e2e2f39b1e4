package io.logloom.benchmarks.reading;

import com.google.common.collect.Iterators;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.StreamId;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.IntStream;

/** Opening one program's latest page in a {@link WeekOfLogs}, with the heap that a master has. */
public final class WeekSuite implements Suite {
  private static final int PAGE = 100;

  @Override
  public void run(SuiteContext context) throws Exception {
    Path directory = context.newDirectory("sandbox");

    try (RunningSandbox sandbox =
            RunningSandbox.start(
                Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Xmx1g"), directory);
        Coordination zooKeeper = sandbox.zooKeeper()) {
      sandbox.logloom().succeed("flush");
      new WeekOfLogs(directory.resolve("logs"), context.corpus()).write(new Checkpoints(zooKeeper));
      Requests requests = new Requests(sandbox);

      Iterator<StreamId> programs =
          Iterators.cycle(
              IntStream.range(1, 20)
                  .mapToObj(i -> WeekOfLogs.program(i * WeekOfLogs.PROGRAMS / 20))
                  .toList());
      ResultTable.Trial active = () -> latest(requests, programs.next()).run();
      System.out.printf(
          "%nThe first request for a latest page took %.0f ms.%n", active.run().get(0).value());
      context
          .list(
              "The latest %d events of one program among %,d, with seven days stored"
                  .formatted(PAGE, WeekOfLogs.PROGRAMS))
          .times(5)
          .row("Another program each time", active)
          .row(
              "A program that has not logged since the first day",
              latest(requests, WeekOfLogs.RETIRED))
          .print();
    }
  }

  private static ResultTable.Trial latest(Requests requests, StreamId program) {
    return requests.lines("/v3/logs?target=" + program + "&tail=" + PAGE, PAGE);
  }
}
