package io.logloom.master.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.master.files.FileLedger.Entries;
import io.logloom.master.files.FileLedger.Entry;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class FileLedgerTest {
  private final Entries first = new Entries(List.of(new Entry(1, 3, List.of(10L, 40L))));

  @Test
  void firstPartitionStaysAndMarksAddUp() {
    Entries later = first.with(List.of(new Entry(1, 9, List.of(10L, 40L, 10L, 55L))));
    assertThat(later.files()).containsExactly(new Entry(1, 3, List.of(10L, 40L, 10L, 55L)));
  }

  @Test
  void fullShardForgetsWhatWasNotedLongestAgo() {
    Entries shard = first.with(notes(2, 700)).with(notes(1, 2)).with(notes(700, 1000));
    assertThat(shard.files()).hasSize(750).map(Entry::source).contains(1L, 999L).doesNotContain(2L);
  }

  private static List<Entry> notes(long from, long to) {
    return LongStream.range(from, to).mapToObj(id -> new Entry(id, 0, List.of(10L, 40L))).toList();
  }
}
