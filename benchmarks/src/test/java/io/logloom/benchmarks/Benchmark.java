package io.logloom.benchmarks;

import com.google.common.io.MoreFiles;
import io.logloom.benchmarks.appender.AppenderSuite;
import io.logloom.benchmarks.appender.FollowSuite;
import io.logloom.benchmarks.collector.CollectorSuite;
import io.logloom.benchmarks.collector.SyslogSuite;
import io.logloom.benchmarks.commands.CommandsSuite;
import io.logloom.benchmarks.commands.PagesSuite;
import io.logloom.benchmarks.files.HarvestSuite;
import io.logloom.benchmarks.files.ImportSuite;
import io.logloom.benchmarks.reading.FirstSearchSuite;
import io.logloom.benchmarks.reading.JobsSuite;
import io.logloom.benchmarks.reading.SearchSuite;
import io.logloom.benchmarks.reading.TailSuite;
import io.logloom.benchmarks.reading.WeekSuite;
import io.logloom.benchmarks.saver.SaverSuite;
import io.logloom.benchmarks.shapes.ShapesSuite;
import io.logloom.benchmarks.victoria.VictoriaLogsSuite;
import io.logloom.it.harness.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bin/benchmark}. */
@Command(
    name = "benchmark",
    description = "Measures Logloom and its peers in turn, on the same events.")
public final class Benchmark implements Callable<Integer> {
  /** The kinds of work, in the order of the page on performance. */
  enum Work {
    SAVER(new SaverSuite()),
    SHAPES(new ShapesSuite()),
    APPENDER(new AppenderSuite()),
    FOLLOW(new FollowSuite()),
    VICTORIALOGS(new VictoriaLogsSuite()),
    SEARCH(new SearchSuite()),
    TAIL(new TailSuite()),
    FIRST(new FirstSearchSuite()),
    WEEK(new WeekSuite()),
    JOBS(new JobsSuite()),
    SYSLOG(new SyslogSuite()),
    COLLECTOR(new CollectorSuite()),
    IMPORT(new ImportSuite()),
    HARVEST(new HarvestSuite()),
    COMMANDS(new CommandsSuite()),
    PAGES(new PagesSuite());

    private final Suite suite;

    Work(Suite suite) {
      this.suite = suite;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(
      paramLabel = "WORK",
      description = "Any of ${COMPLETION-CANDIDATES}. Without one, all.")
  List<Work> works = List.of(Work.values());

  @Option(
      names = "--corpus",
      paramLabel = "DIR",
      description =
          "A directory with a corpus.tsv: millis, program, host, level, thread, logger, message. Without it, events are generated.")
  Path corpusDirectory;

  @Option(
      names = "--events",
      paramLabel = "N",
      description = "Takes only the first N events of the corpus.")
  int events = Corpus.GENERATED_EVENTS;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds after the one that warms up (3).")
  int rounds = 3;

  @Option(
      names = "--large",
      description =
          "Also measures what takes long: ten times the corpus, HDFS, and unusual inputs.")
  boolean large;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Corpus corpus =
        corpusDirectory == null ? Corpus.generate(events) : Corpus.read(corpusDirectory, events);
    System.out.printf(
        "%,d events (%s); %d cores, %s, Java %s.%nA cell has the median and the range. Beside a peer's is how many times better Logloom's is.%n",
        corpus.size(),
        corpus.name(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        Runtime.version().feature());
    for (Work work : works) {
      Path directory = Product.newDirectory("benchmark-");
      try {
        work.suite.run(new SuiteContext(corpus, rounds, large, directory));
      } finally {
        MoreFiles.deleteRecursively(directory);
      }
    }
    return 0;
  }
}
