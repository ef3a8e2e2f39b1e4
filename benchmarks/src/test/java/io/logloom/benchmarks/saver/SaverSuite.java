package io.logloom.benchmarks.saver;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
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
  public void run(SuiteContext context) throws Exception {
    String store = "log.collection.root=file:" + context.newDirectory("store");
    ResultTable table = context.compare("Kafka to files");
    try (RunningSandbox sandbox =
            RunningSandbox.start(context.newDirectory("sandbox"), "--yarn", "--set", store);
        Kafka kafka = Kafka.of(sandbox);
        SaverPeers peers = new SaverPeers(context, table, kafka.brokers())) {
      CorpusPublisher load =
          new CorpusPublisher(kafka, context.corpus(), CorpusPublisher.EVENTS_A_RECORD);
      int times = context.large() ? 10 : 1;
      long events = (long) times * context.corpus().size();
      table.row(
          "Logloom (%,d a round)".formatted(events),
          () -> {
            Duration cpu = save(sandbox, () -> load.publish(times));
            return List.of(Measurement.rate(events, cpu), checkedSize(sandbox, load.published()));
          });
      peers.addRows();
      table.print();
    }
  }

  private static Duration save(RunningSandbox sandbox, Timing.Work publishing) throws Exception {
    return Timing.cpu(
        List.of(ProcessHandle.of(sandbox.status().at("/savers/0/pid").asLong()).orElseThrow()),
        () -> {
          publishing.run();
          sandbox.logloom().succeed("flush");
        });
  }

  private static Measurement checkedSize(RunningSandbox sandbox, long published)
      throws IOException {
    assertThat(
            sandbox.logloom().succeed("usage", "benchmark", "--format", "json").jsonLines().stream()
                .mapToLong(stream -> stream.path("events").asLong())
                .sum())
        .as("stored events")
        .isEqualTo(published);
    // Usage leaves out the footers.
    long bytes =
        Json.MAPPER
            .readTree(sandbox.logloom().succeed("verify", "--format", "json").out())
            .path("sealedBytes")
            .asLong();
    return Measurement.cost("bytes an event", (double) bytes / published);
  }
}
