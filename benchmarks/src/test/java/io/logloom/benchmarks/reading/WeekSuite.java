package io.logloom.benchmarks.reading;

import com.google.common.collect.Iterators;
import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.StreamId;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.IntStream;

/** Opening one program's latest page in a {@link Week}, with the heap that a master has. */
public final class WeekSuite implements Suite {
  private static final int PAGE = 100;

  @Override
  public void run(Bench bench) throws Exception {
    Path directory = bench.newDirectory("sandbox");

    try (RunningSandbox sandbox =
            RunningSandbox.start(
                Product.packaged().with("LOGLOOM_JAVA_OPTS", "-Xmx1g"), directory);
        Coordination zooKeeper = sandbox.zooKeeper()) {
      sandbox.logloom().succeed("flush");
      new Week(directory.resolve("logs"), bench.corpus()).write(new Checkpoints(zooKeeper));
      Requests requests = new Requests(sandbox);

      Iterator<StreamId> programs =
          Iterators.cycle(
              IntStream.range(1, Week.PROGRAMS / Week.READABLE)
                  .mapToObj(i -> Week.program(i * Week.READABLE))
                  .toList());
      Table.Trial active = () -> latest(requests, programs.next()).run();
      System.out.printf(
          "%nThe first request for a latest page took %.0f ms.%n", active.run().get(0).value());
      bench
          .list(
              "The latest %d events of one program among %,d, with seven days stored"
                  .formatted(PAGE, Week.PROGRAMS))
          .times(5)
          .row("Another program each time", active)
          .row("A program that has not logged since the first day", latest(requests, Week.RETIRED))
          .print();
    }
  }

  private static Table.Trial latest(Requests requests, StreamId program) {
    return requests.lines("/v3/logs?target=" + program + "&tail=" + PAGE, PAGE);
  }
}
