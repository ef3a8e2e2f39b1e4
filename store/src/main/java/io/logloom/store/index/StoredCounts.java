package io.logloom.store.index;

import com.google.common.collect.ImmutableList;
import com.google.protobuf.CodedInputStream;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Each row group's counts by level and one more part, its <em>key</em>. Never changed. */
public final class StoredCounts {
  /** In the order of their sections. */
  public static final ImmutableList<Part> KEYS = ImmutableList.of(Part.ORIGIN, Part.THREAD);

  private final List<Optional<Rollup>> rollups = new ArrayList<>();

  /** From what {@link #encode} gave for each row group. */
  public StoredCounts(Part key, List<byte[]> encoded) throws IOException {
    for (byte[] group : encoded) {
      CodedInputStream in = CodedInputStream.newInstance(group);
      rollups.add(key == Part.ORIGIN ? RollupCodec.readByOrigin(in) : RollupCodec.readByThread(in));
    }
  }

  /** A row group's part of the section. */
  public static byte[] encode(Part key, EventBatch batch, int[] rows) throws IOException {
    return Varints.encode(
        key == Part.ORIGIN
            ? out -> RollupCodec.writeByOrigin(batch, rows, out)
            : out -> RollupCodec.writeByThread(batch, rows, out));
  }

  public Optional<Rollup> rollupOf(int group) {
    return rollups.get(group);
  }

  /** About how much memory it takes. */
  public long bytes() {
    return rollups.stream().flatMap(Optional::stream).mapToLong(Rollup::bytes).sum();
  }
}
