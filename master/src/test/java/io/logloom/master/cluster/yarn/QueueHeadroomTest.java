package io.logloom.master.cluster.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.master.cluster.ContainerSpec;
import java.util.List;
import org.junit.jupiter.api.Test;

final class QueueHeadroomTest {
  @Test
  void theTightestLimitIsNamed() {
    assertThat(explain("", true, 0)).contains("2 containers of 1024 MB", "no NodeManager is");
    assertThat(explain("", true, 1_200, 512L, 700L)).contains("no node has more than 700 MB");
    assertThat(explain("", true, 100, 4_096L)).contains("queue etl is at its limit", "100 MB left");
    assertThat(explain("", true, 4_096, 4_096L)).contains("limits on users and cores");
    assertThat(explain("", false, 4_096, 4_096L)).contains("has not asked");
  }

  @Test
  void theQueuesLabelIsNamed() {
    assertThat(explain("ssd", true, 0)).contains("no NodeManager with the label ssd");
    assertThat(explain("ssd", true, 0, 512L)).contains("no node with the label ssd has more");
  }

  private static String explain(String label, boolean asked, long availableMb, Long... freeMb) {
    return new QueueHeadroom("etl", label, asked, 2_048, availableMb, List.of(freeMb))
        .explain(new ContainerSpec(2, 1_024, 1, "etl"));
  }
}
