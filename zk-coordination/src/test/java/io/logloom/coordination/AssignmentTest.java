package io.logloom.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AssignmentTest {
  @Test
  void everyDivisionIsCompleteAndEvenAndMovesTheLeast() {
    Random random = new Random(1);
    Assignment before = Assignment.NONE;
    int partitions = 1;
    for (int round = 0; round < 2_000; round++) {
      partitions += random.nextInt(100) == 0 ? 1 : 0;
      long life = round;
      List<Member> savers =
          IntStream.range(0, 8)
              .filter(instance -> instance == 3 || random.nextBoolean())
              .mapToObj(instance -> new Member(instance, null, "host", 1, life))
              .toList();

      Assignment after = before.rebalanced(savers, partitions);

      assertThat(after.shares().stream().flatMap(share -> share.partitions().stream()).sorted())
          .containsExactlyElementsOf(IntStream.range(0, partitions).boxed().toList());
      int least = partitions / savers.size();
      int kept = 0;
      int keepable = 0;
      int overLeast = 0;
      for (Member saver : savers) {
        List<Integer> had =
            before.partitionsOf(new Member(saver.instance(), null, "host", 1, life - 1));
        assertThat(after.partitionsOf(saver).size()).isBetween(least, least + 1);
        kept += (int) after.partitionsOf(saver).stream().filter(had::contains).count();
        keepable += Math.min(had.size(), least);
        overLeast += had.size() > least ? 1 : 0;
      }
      assertThat(kept)
          .as("round %d", round)
          .isEqualTo(keepable + Math.min(overLeast, partitions % savers.size()));
      before = after;
    }
  }
}
