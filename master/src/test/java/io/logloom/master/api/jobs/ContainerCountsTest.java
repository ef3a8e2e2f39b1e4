package io.logloom.master.api.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.JobsApi.Container;
import io.logloom.master.Batches;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ContainerCountsTest {
  private final ContainerCounts counts = new ContainerCounts(2);

  @Test
  void aSenderCannotFillTheHeapWithNames() {
    add("container_17_0001_01_000001");
    add("container_17_0001_01_000002");
    assertThat(counts.notice()).isEmpty();

    add("container_17_0001_01_000003");
    add("container_17_0001_01_000001");

    assertThat(counts.containers(List.of())).map(Container::events).containsExactly(2L, 1L);
    assertThat(counts.notice()).get().asString().contains("2 files");
  }

  private void add(String container) {
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(1, StreamId.parse("ann/spark/executor"))
                .with(Attributes.CONTAINER, container));
    encoder.begin(0, 1_000_000, Level.INFO, "").message("line").end();
    counts.add(Batches.of(encoder.finish(), 1), new int[] {0});
  }
}
