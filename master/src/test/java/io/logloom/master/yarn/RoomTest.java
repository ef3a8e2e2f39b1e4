package io.logloom.master.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.master.Containers;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RoomTest {
  @Test
  void theTightestLimitIsNamed() {
    assertThat(explain(2, 0)).contains("2 containers of 1024 MB", "no NodeManager");
    assertThat(explain(2, 1_200, 512L, 700L)).contains("no node has more than 700 MB");
    assertThat(explain(2, 100, 4_096L)).contains("queue etl is at its limit", "100 MB left");
    assertThat(explain(2, 4_096, 4_096L)).contains("limits on users and cores");
    assertThat(explain(0, 4_096, 4_096L)).contains("has not asked");
  }

  private static String explain(long pending, long availableMb, Long... freeMbByNode) {
    return new Room("etl", pending, 2_048, availableMb, List.of(freeMbByNode))
        .explain(new Containers(2, 1_024, 1, "etl"));
  }
}
