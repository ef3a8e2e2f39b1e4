package io.logloom.benchmarks.appender;

import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Shape;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
import io.logloom.embedded.EmbeddedKafka;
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
  private static final int MOST_THREADS = 8;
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
        Workload usual = plain(atMost(bench, 1_000_000), 1, PER_SECOND);
        compare(bench, "One thread", usual, List.of(Contender.values()));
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
    int flood = atMost(bench, 2_000_000);
    ours.prepare(plain(flood, 4, Workload.FLAT_OUT));
    bench
        .list("A flood of %,d events".formatted(flood))
        .row("Logloom, from 4 threads that do nothing else", ours::flood)
        .print();
    compare(
        bench,
        MOST_THREADS + " threads",
        plain(atMost(bench, 400_000), MOST_THREADS, PER_SECOND),
        RIVALS);
    for (Shape shape : List.of(Shape.NON_LATIN, Shape.STACK_TRACES, Shape.MANY_FIELDS)) {
      Workload workload =
          new Workload(
              Optional.of(shape), UNUSUAL_LINES, atMost(bench, 150_000), 1, UNUSUAL_PER_SECOND);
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

  /** A small corpus makes a quick run. Threads get equal shares. */
  private static int atMost(Bench bench, int events) {
    return Math.min(events, bench.corpus().size()) / MOST_THREADS * MOST_THREADS;
  }

  private static Workload plain(int events, int threads, int perSecond) {
    return new Workload(Optional.empty(), LINES, events, threads, perSecond);
  }
}
