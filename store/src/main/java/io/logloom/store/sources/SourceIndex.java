package io.logloom.store.sources;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.logloom.store.storage.Documents;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * The end of a source file.
 *
 * @param firstKeys of each block
 * @param offsets where each block begins, and then where the last one ends
 */
record SourceIndex(long[] firstKeys, int[] offsets, BloomFilter<Long> filter) {
  /** About 16 bits a source. A new source is tried on each of a partition's dozen files. */
  private static final double FALSE_POSITIVES = 1.0 / 2_000;

  private record Stored(long[] firstKeys, int[] offsets, byte[] filter) {}

  static BloomFilter<Long> newFilter(int sources) {
    return BloomFilter.create(Funnels.longFunnel(), sources, FALSE_POSITIVES);
  }

  static SourceIndex decode(String path, byte[] bytes) throws IOException {
    Stored stored = Documents.decode(path, bytes, Stored.class);
    return new SourceIndex(
        stored.firstKeys(),
        stored.offsets(),
        BloomFilter.readFrom(new ByteArrayInputStream(stored.filter()), Funnels.longFunnel()));
  }

  byte[] encode() throws IOException {
    ByteArrayOutputStream bits = new ByteArrayOutputStream();
    filter.writeTo(bits);
    return Documents.encode(new Stored(firstKeys, offsets, bits.toByteArray()));
  }

  int blocks() {
    return firstKeys.length;
  }

  /** The only block that can have this key, unless none has. */
  OptionalInt blockOf(long key) {
    if (key < firstKeys[0] || !filter.mightContain(key)) {
      return OptionalInt.empty();
    }
    int found = Arrays.binarySearch(firstKeys, key);
    return OptionalInt.of(found >= 0 ? found : -found - 2);
  }
}
