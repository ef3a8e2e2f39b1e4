package io.logloom.benchmarks.shapes;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.Timing;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The savers of a sandbox with YARN, and what work costs their whole processes. */
final class Savers {
  private record Stored(long events, long bytes) {}

  private final RunningSandbox sandbox;
  private final MasterClient master;
  private List<ProcessHandle> processes;

  Savers(RunningSandbox sandbox) {
    this.sandbox = sandbox;
    this.master = new MasterClient(sandbox.url(), null);
    this.processes = withPartitions();
  }

  void scale(int count) {
    sandbox.logloom().succeed("scale", count);
    processes = Product.eventually().until(this::withPartitions, found -> found.size() == count);
  }

  /** Until the events that {@code publishing} sends are sealed. */
  List<Measurement> sealing(long events, Timing.Work publishing) throws Exception {
    Stored before = stored();
    Duration cpu =
        cpu(
            () -> {
              publishing.run();
              master.post("/v3/flush", new Query());
            });
    Stored after = stored();
    assertThat(after.events() - before.events()).as("stored events").isEqualTo(events);
    List<Measurement> figures = new ArrayList<>(List.of(Measurement.rate(events, cpu)));
    double bytes = after.bytes() - before.bytes();
    figures.add(Measurement.cost("bytes an event, without footers", bytes / events));
    addPeakMemory(figures);
    return figures;
  }

  Duration cpu(Timing.Work work) throws Exception {
    return Timing.cpu(processes, work);
  }

  private void addPeakMemory(List<Measurement> figures) throws IOException {
    Product.peakMemory(processes.get(0).pid())
        .ifPresent(peak -> figures.add(Measurement.cost("a saver's peak so far, MiB", peak)));
  }

  /** Without the services' own logs. */
  private Stored stored() {
    long events = 0;
    long bytes = 0;
    for (JsonObject stream : master.get("/v3/usage", new Query()).objects("streams")) {
      if (!stream.text("stream").startsWith("system/")) {
        events += stream.number("events");
        bytes += stream.number("bytes");
      }
    }
    return new Stored(events, bytes);
  }

  private List<ProcessHandle> withPartitions() {
    return sandbox
        .status()
        .path("savers")
        .valueStream()
        .filter(saver -> !saver.path("partitions").isEmpty())
        .map(saver -> ProcessHandle.of(saver.path("pid").asLong()).orElseThrow())
        .toList();
  }
}
