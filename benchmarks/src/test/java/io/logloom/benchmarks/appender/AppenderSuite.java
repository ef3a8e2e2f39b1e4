package io.logloom.benchmarks.appender;

import io.logloom.benchmarks.InputShape;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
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

  private static final List<MeasuredAppender> RIVALS =
      List.of(MeasuredAppender.LOGBACK, MeasuredAppender.CDAP, MeasuredAppender.KAFKA_ZSTD);

  private final Map<MeasuredAppender, AppenderTrials> runners =
      new EnumMap<>(MeasuredAppender.class);

  @Override
  public void run(SuiteContext context) throws Exception {
    Path corpus = LoggingJvm.share(context.corpus().first(LINES), context.newDirectory("corpus"));
    try (EmbeddedKafka kafka = EmbeddedKafka.start(context.newDirectory("kafka"), 0)) {
      try {
        for (MeasuredAppender contender : MeasuredAppender.values()) {
          runners.put(
              contender, new AppenderTrials(context, contender, corpus, kafka.bootstrapServers()));
        }
        Workload usual = plain(atMost(context, 1_000_000), 1, PER_SECOND);
        compare(context, "One thread", usual, List.of(MeasuredAppender.values()));
        if (context.large()) {
          measureUnusual(context);
        }
      } finally {
        runners.values().forEach(AppenderTrials::close);
      }
    }
    if (context.large()) {
      Scripts.measure(context);
    }
  }

  private void measureUnusual(SuiteContext context) throws Exception {
    AppenderTrials ours = runners.get(MeasuredAppender.LOGBACK);
    int flood = atMost(context, 2_000_000);
    ours.prepare(plain(flood, 4, Workload.FLAT_OUT));
    context
        .list("A flood of %,d events".formatted(flood))
        .row("Logloom, from 4 threads that do nothing else", ours::flood)
        .print();
    compare(
        context,
        MOST_THREADS + " threads",
        plain(atMost(context, 400_000), MOST_THREADS, PER_SECOND),
        RIVALS);
    for (InputShape shape :
        List.of(InputShape.NON_LATIN, InputShape.STACK_TRACES, InputShape.MANY_FIELDS)) {
      Workload workload =
          new Workload(
              Optional.of(shape), UNUSUAL_LINES, atMost(context, 150_000), 1, UNUSUAL_PER_SECOND);
      compare(context, shape.toString(), workload, RIVALS);
    }
  }

  private void compare(
      SuiteContext context, String title, Workload workload, List<MeasuredAppender> contenders)
      throws Exception {
    ResultTable table = context.compare("%s: %,d events".formatted(title, workload.events()));
    for (MeasuredAppender contender : contenders) {
      AppenderTrials runner = runners.get(contender);
      runner.prepare(contender.isLogloom() ? workload : workload.flatOut());
      table.row(contender.toString(), runner::steady);
    }
    table.print();
  }

  /** A small corpus makes a quick run. Threads get equal shares. */
  private static int atMost(SuiteContext context, int events) {
    return Math.min(events, context.corpus().size()) / MOST_THREADS * MOST_THREADS;
  }

  private static Workload plain(int events, int threads, int perSecond) {
    return new Workload(Optional.empty(), LINES, events, threads, perSecond);
  }
}
