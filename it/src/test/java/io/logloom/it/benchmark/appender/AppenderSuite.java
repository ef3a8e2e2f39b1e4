package io.logloom.it.benchmark.appender;

import io.logloom.embedded.EmbeddedKafka;
import io.logloom.it.benchmark.Bench;
import io.logloom.it.benchmark.Shape;
import io.logloom.it.benchmark.Suite;
import io.logloom.it.benchmark.Table;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * From a logging call until Kafka has the event, by the CPU time of the program's whole JVM. The
 * peers run flat out, and hold their callers back as they need. Logloom would spool instead, so its
 * callers keep to a rate that the broker can follow; the flood shows what happens beyond it.
 */
public final class AppenderSuite implements Suite {
  private static final int LINES = 200_000;
  private static final int PER_SECOND = 500_000;
  private static final int UNUSUAL_LINES = 50_000;
  private static final int UNUSUAL_PER_SECOND = 200_000;

  private static final List<Contender> RIVALS =
      List.of(Contender.LOGBACK, Contender.CDAP, Contender.KAFKA_ZSTD);

  private final Map<Contender, Runner> runners = new EnumMap<>(Contender.class);

  @Override
  public void run(Bench bench) throws Exception {
    Path corpus = LoggingJvm.share(bench.corpus().first(LINES), bench.newDirectory("corpus"));
    try (EmbeddedKafka kafka = EmbeddedKafka.start(bench.newDirectory("kafka"), 0)) {
      try {
        for (Contender contender : Contender.values()) {
          runners.put(contender, new Runner(bench, contender, corpus, kafka.bootstrapServers()));
        }
        compare(bench, "One thread", plain(1_000_000, 1, PER_SECOND), List.of(Contender.values()));
        if (bench.large()) {
          measureUnusual(bench);
        }
      } finally {
        runners.values().forEach(Runner::close);
      }
    }
    if (bench.large()) {
      Scripts.measure(bench);
    }
  }

  private void measureUnusual(Bench bench) throws Exception {
    Runner ours = runners.get(Contender.LOGBACK);
    ours.prepare(plain(2_000_000, 4, Workload.FLAT_OUT));
    bench
        .list("A flood of 2,000,000 events")
        .row("Logloom, from 4 threads that do nothing else", ours::flood)
        .print();
    compare(bench, "8 threads", plain(400_000, 8, PER_SECOND), RIVALS);
    for (Shape shape : List.of(Shape.NON_LATIN, Shape.STACK_TRACES, Shape.MANY_FIELDS)) {
      Workload workload =
          new Workload(Optional.of(shape), UNUSUAL_LINES, 150_000, 1, UNUSUAL_PER_SECOND);
      compare(bench, shape.toString(), workload, RIVALS);
    }
  }

  private void compare(Bench bench, String title, Workload workload, List<Contender> contenders)
      throws Exception {
    Table table = bench.compare("%s: %,d events".formatted(title, workload.events()));
    for (Contender contender : contenders) {
      Runner runner = runners.get(contender);
      runner.prepare(contender.isLogloom() ? workload : workload.flatOut());
      table.row(contender.toString(), runner::steady);
    }
    table.print();
  }

  private static Workload plain(int events, int threads, int perSecond) {
    return new Workload(Optional.empty(), LINES, events, threads, perSecond);
  }
}
