package io.logloom.benchmarks.saver;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Figure;
import io.logloom.benchmarks.Load;
import io.logloom.benchmarks.Meter;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
import io.logloom.benchmarks.peers.SaverPeers;
import io.logloom.core.Json;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * From Kafka to files, by the CPU time of a whole process. Logloom's is the saver's YARN container
 * with default settings, and its time runs until the files are sealed.
 */
public final class SaverSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    String store = "log.collection.root=file:" + bench.newDirectory("store");
    Table table = bench.compare("Kafka to files");
    try (RunningSandbox sandbox =
            RunningSandbox.start(bench.newDirectory("sandbox"), "--yarn", "--set", store);
        Kafka kafka = Kafka.of(sandbox);
        SaverPeers peers = new SaverPeers(bench, table, kafka.brokers())) {
      Load load = new Load(kafka, bench.corpus(), Load.EVENTS_A_RECORD);
      int times = bench.large() ? 10 : 1;
      long events = (long) times * bench.corpus().size();
      table.row(
          "Logloom (%,d a round)".formatted(events),
          () -> {
            Duration cpu = save(sandbox, () -> load.publish(times));
            return List.of(Figure.rate(events, cpu), checkedSize(sandbox, load.published()));
          });
      peers.addRows();
      table.print();
    }
  }

  private static Duration save(RunningSandbox sandbox, Meter.Work publishing) throws Exception {
    return Meter.cpu(
        List.of(ProcessHandle.of(sandbox.status().at("/savers/0/pid").asLong()).orElseThrow()),
        () -> {
          publishing.run();
          sandbox.logloom().succeed("flush");
        });
  }

  private static Figure checkedSize(RunningSandbox sandbox, long published) throws IOException {
    assertThat(
            sandbox.logloom().succeed("usage", "benchmark", "--format", "json").jsonLines().stream()
                .mapToLong(stream -> stream.path("events").asLong())
                .sum())
        .as("stored events")
        .isEqualTo(published);
    // Usage counts row groups with their filters; whole files have footers too.
    long bytes =
        Json.MAPPER
            .readTree(sandbox.logloom().succeed("verify", "--format", "json").out())
            .path("sealedBytes")
            .asLong();
    return Figure.cost("bytes an event", (double) bytes / published);
  }
}
