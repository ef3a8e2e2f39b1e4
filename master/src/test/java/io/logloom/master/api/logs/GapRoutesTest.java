package io.logloom.master.api.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.logloom.core.Json;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class GapRoutesTest {
  private static final Losses.Gap FIRST = new Losses.Gap(1, 2, "lost", null);
  private static final Losses.Gap SECOND = new Losses.Gap(3, 4, "lost", null);

  @Test
  void onlyTheNamedGapsAreAddedAndExpiredOnesGo() {
    Set<String> expired = Set.of("3-00000000");

    assertThat(GapRoutes.with(expired, Set.of(FIRST.id(3)), snapshot(Map.of())))
        .containsExactly(FIRST.id(3));
    assertThat(GapRoutes.with(Set.of(FIRST.id(3)), Set.of(SECOND.id(3)), snapshot(Map.of())))
        .isEqualTo(GapRoutes.with(expired, Set.of(), snapshot(Map.of())))
        .hasSize(2);
    assertThatThrownBy(() -> GapRoutes.with(Set.of(), Set.of(FIRST.id(4)), snapshot(Map.of())))
        .hasMessageContaining("There is no gap " + FIRST.id(4));
  }

  @Test
  void anUnreadablePartitionKeepsItsAcknowledgements() {
    assertThat(GapRoutes.with(Set.of(FIRST.id(4)), Set.of(), snapshot(Map.of(4, "damaged"))))
        .contains(FIRST.id(4));
  }

  /** Stored acknowledgements would no longer match if the ids changed. */
  @Test
  void anIdIsAsTheFormatSays() {
    assertThat(FIRST.id(3)).isEqualTo("3-261fdb46");
  }

  private static Snapshot snapshot(Map<Integer, String> problems) {
    ObjectNode manifest = Json.MAPPER.valueToTree(Manifest.empty(3));
    manifest.set("losses", Json.MAPPER.valueToTree(Losses.NONE.plus(FIRST).plus(SECOND)));
    return new Snapshot(
        List.of(Json.MAPPER.convertValue(manifest, Manifest.class)), problems, () -> {});
  }
}
