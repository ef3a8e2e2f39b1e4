package io.logloom.master.cluster.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.search.plan.Snapshot;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

final class LossReaderTest {
  @Test
  void lossesAreRememberedWhileTheStoreIsDown() throws IOException {
    AtomicBoolean down = new AtomicBoolean();
    LossReader reader =
        new LossReader(
            () -> {
              if (down.get()) {
                throw new IOException("no NameNode");
              }
              return new Snapshot(List.of(Manifest.empty(3)), Map.of(), () -> {});
            });
    List<String> problems = new ArrayList<>();
    reader.read(problems::add);

    down.set(true);

    assertThat(reader.read(problems::add)).isEqualTo(Map.of(3, Losses.NONE));
    assertThat(problems).containsExactly("The store cannot be read: no NameNode");
  }
}
