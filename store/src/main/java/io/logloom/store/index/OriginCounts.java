package io.logloom.store.index;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.protobuf.CodedInputStream;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Each row group's counts by origin and level. Never changed. */
public final class OriginCounts {
  /** What these rollups tell apart. */
  public static final ImmutableSet<Part> ROLLUP_PARTS =
      Sets.immutableEnumSet(Part.LEVEL, Part.ORIGIN);

  private final List<Optional<Rollup>> rollups = new ArrayList<>();

  /** From what {@link #encode} gave for each row group. */
  public OriginCounts(List<byte[]> encoded) throws IOException {
    for (byte[] group : encoded) {
      rollups.add(RollupCodec.readByOrigin(CodedInputStream.newInstance(group)));
    }
  }

  /** A row group's part of the section. */
  public static byte[] encode(EventBatch batch, int[] rows) throws IOException {
    return Varints.encode(out -> RollupCodec.writeByOrigin(batch, rows, out));
  }

  public Optional<Rollup> rollupOf(int group) {
    return rollups.get(group);
  }

  /** About how much memory it takes. */
  public long bytes() {
    return rollups.stream().flatMap(Optional::stream).mapToLong(Rollup::bytes).sum();
  }
}
