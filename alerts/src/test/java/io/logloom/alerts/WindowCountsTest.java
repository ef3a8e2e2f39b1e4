package io.logloom.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class WindowCountsTest {
  private static final long WINDOW = 300_000;

  @Test
  void aWindowIsExactWhenQuietAndNeverTooFullWhenBusy() {
    for (int meanGap : new int[] {30_000, 1_000, 20}) {
      Random random = new Random(meanGap);
      WindowCounts counts = new WindowCounts(List.of());
      Deque<Long> exact = new ArrayDeque<>();
      long now = 0;
      for (int i = 0; i < 40_000; i++) {
        now += random.nextInt(2 * meanGap);
        counts.add(now, 1);
        exact.add(now);
        while (exact.element() < now - WINDOW) {
          exact.remove();
        }
        counts.forgetBefore(now - WINDOW);

        long least =
            exact.size() < WindowCounts.CAPACITY / 2 ? exact.size() : exact.size() * 85L / 100;
        assertThat(counts.between(now - WINDOW, now)).isBetween(least, (long) exact.size());
        assertThat(counts.between(now, now)).isPositive();
      }
      assertThat(new WindowCounts(counts.pairs(3)).between(0, now))
          .isEqualTo(counts.between(0, now));
    }
  }
}
