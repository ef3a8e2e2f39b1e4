package io.logloom.search.tail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.search.SearchablePartition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnsavedRangeTest {
  private final SearchablePartition rig = new SearchablePartition();

  @Test
  void aFewRecordsAreCountedExactlyFromTheCheckpointOn() throws IOException {
    rig.send("n/a/p", "saved");
    rig.new Saver().catchUp(List.of());
    rig.send("n/a/p", "one", "two", "three");
    rig.cluster.append(new byte[] {-1});
    rig.cluster.now += 98;

    assertThat(measure()).isEqualTo(new UnsavedRange(2, 3, Duration.ofMillis(100)));
  }

  @Test
  void manyAreEstimatedFromTheFirstThatKafkaStillHas() throws IOException {
    IntStream.range(0, 1_000).forEach(record -> rig.send("n/a/p", "one", "two"));
    rig.send("n/a/p", "never", "looked", "at");
    rig.cluster.earliestOffset = 501;

    assertThat(measure()).isEqualTo(new UnsavedRange(500, 1_000, Duration.ofMillis(500)));
  }

  @Test
  void itFailsWhenKafkaGivesNothing() {
    rig.send("n/a/p", "one");
    rig.cluster.stalled = true;
    rig.state.ticker.setAutoIncrementStep(Duration.ofSeconds(1));

    assertThatThrownBy(this::measure).hasMessageContaining("does not give the records");
  }

  private UnsavedRange measure() throws IOException {
    return Iterables.getOnlyElement(UnsavedRange.measure(rig.state, rig.cluster.topic()));
  }
}
