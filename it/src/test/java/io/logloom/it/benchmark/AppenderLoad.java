package io.logloom.it.benchmark;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.LoggerFactory;

/**
 * The JVM that {@link AppenderBenchmark} measures. The arguments are the framework, its
 * configuration file, the number of events between pauses, and perhaps a corpus.
 */
public final class AppenderLoad {
  private static final int ROUNDS = 4;
  private static final int TIMED_ONE_IN = 64;

  private AppenderLoad() {}

  public static void main(String[] args) throws Exception {
    List<Line> lines =
        (args.length > 3
                ? Corpus.read(Path.of(args[3]), Corpus.GENERATED_EVENTS)
                : Corpus.generate(Corpus.GENERATED_EVENTS))
            .lines();
    Function<String, Consumer<String>> loggers = configure(args[0], new File(args[1]));
    List<Consumer<String>> calls =
        lines.stream().map(line -> loggers.apply(line.logger())).toList();
    SharedPublisher publisher =
        SharedPublisher.acquire(PublisherSettings.overSystemProperties(Map.of()));
    int betweenPauses = Integer.parseInt(args[2]);
    long[] nanos = new long[lines.size() / TIMED_ONE_IN + 1];
    double[] rates = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      System.gc();
      Duration before = cpuTime();
      for (int i = 0; i < lines.size(); i++) {
        boolean timed = i % TIMED_ONE_IN == 0;
        long start = timed ? System.nanoTime() : 0;
        calls.get(i).accept(lines.get(i).message());
        if (timed) {
          nanos[i / TIMED_ONE_IN] = System.nanoTime() - start;
        }
        if (betweenPauses > 0 && i % betweenPauses == 1) {
          LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
        }
      }
      publisher.flush(Duration.ofMinutes(2));
      rates[round] = (double) lines.size() / cpuTime().minus(before).toMillis();
    }
    Arrays.sort(rates, 1, ROUNDS);
    Arrays.sort(nanos);
    System.out.printf(
        "%,6.0fk events a CPU-second (%,.0fk to %,.0fk; first round %,.0fk), p99 %.1f µs%n",
        rates[ROUNDS / 2],
        rates[1],
        rates[ROUNDS - 1],
        rates[0],
        nanos[nanos.length * 99 / 100] / 1e3);
  }

  private static Function<String, Consumer<String>> configure(String framework, File file)
      throws Exception {
    if (framework.equals("log4j2")) {
      Configurator.initialize(null, file.toString());
      return name -> LogManager.getLogger(name)::info;
    }
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    context.reset();
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context);
    configurator.doConfigure(file);
    return name -> context.getLogger(name)::info;
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
