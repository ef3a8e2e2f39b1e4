package io.logloom.it.benchmark.saver;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.it.benchmark.Bench;
import io.logloom.it.benchmark.Figure;
import io.logloom.it.benchmark.Load;
import io.logloom.it.benchmark.Meter;
import io.logloom.it.benchmark.Suite;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.RunningSandbox;
import java.time.Duration;
import java.util.List;

/** From Kafka to sealed files, by the CPU time of a saver's whole process in its YARN container. */
public final class SaverSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    String store = "log.collection.root=file:" + bench.newDirectory("store");
    try (RunningSandbox sandbox =
            RunningSandbox.start(bench.newDirectory("sandbox"), "--yarn", "--set", store);
        Kafka kafka = Kafka.of(sandbox)) {
      List<ProcessHandle> saver =
          List.of(ProcessHandle.of(sandbox.status().at("/savers/0/pid").asLong()).orElseThrow());
      Load load = new Load(kafka, bench.corpus(), Load.EVENTS_A_RECORD);
      int times = bench.large() ? 10 : 1;
      bench
          .compare("Kafka to files")
          .row(
              "Logloom",
              () -> {
                Duration cpu =
                    Meter.cpu(
                        saver,
                        () -> {
                          load.publish(times);
                          sandbox.logloom().succeed("flush");
                        });
                assertThat(
                        sandbox
                            .logloom()
                            .succeed("usage", "benchmark", "--format", "json")
                            .jsonLines()
                            .stream()
                            .mapToLong(stream -> stream.path("events").asLong())
                            .sum())
                    .as("stored events")
                    .isEqualTo(load.published());
                // Usage counts row groups with their filters; whole files have footers too.
                long bytes =
                    Json.MAPPER
                        .readTree(sandbox.logloom().succeed("verify", "--format", "json").out())
                        .path("sealedBytes")
                        .asLong();
                return List.of(
                    Figure.rate((long) times * bench.corpus().size(), cpu),
                    Figure.cost("bytes an event", (double) bytes / load.published()));
              })
          .print();
    }
  }
}
