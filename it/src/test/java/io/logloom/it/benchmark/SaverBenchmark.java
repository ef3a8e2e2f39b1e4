package io.logloom.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import io.logloom.core.Json;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures a saver as users run it: with default settings, in a YARN container of the sandbox, from
 * Kafka through sealing. The time is the CPU time of its whole process.
 */
@Command(
    name = "benchmark",
    description = "Prints a saver's events per CPU-second, and bytes an event.")
public final class SaverBenchmark implements Callable<Integer> {
  @Option(
      names = "--corpus",
      paramLabel = "DIR",
      description =
          "A directory with a corpus.tsv: millis, program, host, level, thread, logger, message. Without it, events are generated.")
  Path corpusDirectory;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "How often a round sends the corpus (10).")
  int repeat = 10;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds after the one that warms up (3).")
  int rounds = 3;

  @Option(names = "--batch", paramLabel = "N", description = "Events in a Kafka record (500).")
  int batch = 500;

  @Option(names = "--local-disk", description = "Stores on the local disk rather than in HDFS.")
  boolean localDisk;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new SaverBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Corpus corpus = corpusDirectory == null ? Corpus.generate() : Corpus.read(corpusDirectory);
    Path directory = Product.newDirectory("benchmark-");
    String[] options =
        localDisk
            ? new String[] {
              "--yarn", "--set", "log.collection.root=file:" + directory.resolve("store")
            }
            : new String[] {"--yarn"};
    System.out.printf(
        "Corpus: %s. Store: %s. %d events a record. %d cores, %s.%n",
        corpus.name(),
        localDisk ? "local disk" : "HDFS",
        batch,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"));
    try (RunningSandbox sandbox = RunningSandbox.start(directory, options)) {
      measure(sandbox, corpus);
    } finally {
      MoreFiles.deleteRecursively(directory);
    }
    return 0;
  }

  private void measure(RunningSandbox sandbox, Corpus corpus) throws Exception {

    ProcessHandle saver =
        ProcessHandle.of(sandbox.status().at("/savers/0/pid").asLong()).orElseThrow();
    List<Double> rates = new ArrayList<>();
    long total = 0;
    try (Kafka kafka = Kafka.of(sandbox)) {
      Load load = new Load(kafka, corpus, batch);
      for (int round = 0; round <= rounds; round++) {
        Duration before = saver.info().totalCpuDuration().orElseThrow();
        long events = load.publish(repeat);
        sandbox.logloom().succeed("flush");
        double seconds =
            saver.info().totalCpuDuration().orElseThrow().minus(before).toMillis() / 1e3;
        System.out.printf(
            "%-8s %,d events in %.1f CPU-seconds: %,.0f a CPU-second%n",
            round == 0 ? "warm-up" : "round " + round, events, seconds, events / seconds);
        rates.add(events / seconds);
        total += events;
      }
    }

    Product.peakMemory(saver.pid())
        .ifPresent(peak -> System.out.printf("Peak memory of the saver: %d MiB%n", peak));
    List<JsonNode> streams =
        sandbox.logloom().succeed("usage", "benchmark", "--format", "json").jsonLines();
    assertThat(streams.stream().mapToLong(stream -> stream.path("events").asLong()).sum())
        .as("stored events")
        .isEqualTo(total);
    // Usage counts row groups with their filters; whole files have footers too.
    String verified = sandbox.logloom().succeed("verify", "--format", "json").out();
    long bytes = Json.MAPPER.readTree(verified).path("sealedBytes").asLong();
    List<Double> warm = rates.stream().skip(Math.min(rounds, 1)).sorted().toList();
    System.out.printf(
        "Saver: %,.0f events a CPU-second (median), %.2f bytes an event (whole sealed files)%n",
        warm.get(warm.size() / 2), (double) bytes / total);
  }
}
