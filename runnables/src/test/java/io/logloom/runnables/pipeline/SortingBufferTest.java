package io.logloom.runnables.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.runnables.pipeline.SortingBuffer.Held;
import io.logloom.runnables.pipeline.event.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortingBufferTest {
  private final SortingBuffer buffer = new SortingBuffer();

  @Test
  void eventsThatAreLateByLessThanTheDelayComeOutInOrder() {
    Random random = new Random(5);
    int delay = 50;
    List<Long> times = new ArrayList<>();
    for (int now = 100; now < 2_100; now++) {
      add(now - random.nextInt(delay), now, true);
      times.addAll(release(now - delay));
    }
    times.addAll(release(2_100));

    assertThat(times).hasSize(2_000).isSorted();
    assertThat(buffer.bytes()).isZero();
  }

  @Test
  void anEventFromTheFutureNeitherStaysNorHurriesOthers() {
    add(9_999, 1, false);
    add(20, 2, true);
    add(10, 3, true);

    assertThat(release(0)).isEmpty();
    assertThat(release(1)).containsExactly(9_999L);
    assertThat(release(2)).containsExactly(10L, 20L);
  }

  private void add(long time, long arrival, boolean timely) {
    Source source = new Source(1, StreamId.parse("a/b/c"));
    buffer.add(new Held(Events.of(source, time, event -> {}), List.of(), arrival, timely));
  }

  private List<Long> release(long arrivedBy) {
    return buffer.release(arrivedBy).stream().map(held -> held.event().getTimeStamp()).toList();
  }
}
