package io.logloom.master.api.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.master.api.files.FileRegistryRoutes.Entries;
import io.logloom.master.api.files.FileRegistryRoutes.Entry;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class FileRegistryRoutesTest {
  private final Entries first =
      new Entries(List.of(new Entry(1, 3, List.of(10L, 40L), null, null)));

  @Test
  void firstPartitionStaysAndMarksAddUp() {
    Entries later = first.with(List.of(new Entry(1, 9, List.of(10L, 40L, 10L, 55L), null, null)));
    assertThat(later.files())
        .containsExactly(new Entry(1, 3, List.of(10L, 40L, 10L, 55L), null, null));
  }

  @Test
  void fullShardForgetsWhatWasNotedLongestAgo() {
    Entries shard = first.with(notes(2, 700)).with(notes(1, 2)).with(notes(700, 1000));
    assertThat(shard.files()).hasSize(750).map(Entry::source).contains(1L, 999L).doesNotContain(2L);
  }

  @Test
  void filesThatBeginAlikeHaveANoteEachBesideThatOfVersion1() throws IOException {
    String released = "{\"version\":1,\"files\":[{\"source\":1,\"partition\":3,\"open\":[10,40]}]}";
    Entries shard = Json.readVersioned(released.getBytes(UTF_8), Entries.class);
    Entry other = new Entry(1, 3, List.of(), 8L, List.of(1L));
    Entry grown = new Entry(1, 3, List.of(), 7L, List.of(2L));
    assertThat(
            shard.with(List.of(new Entry(1, 3, List.of(), 7L, List.of(1L)), other, grown)).files())
        .containsExactly(first.files().get(0), other, grown);
  }

  private static List<Entry> notes(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(id -> new Entry(id, 0, List.of(10L, 40L), null, null))
        .toList();
  }
}
