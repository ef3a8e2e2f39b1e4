package io.logloom.store.index;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import com.google.protobuf.CodedInputStream;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A file's templates, as {@link NumberMasker} makes them, and each row group's counts by them. Each
 * row group stores its own, so that it can be copied. Here they are numbered for the whole file, so
 * that a search tests each once. Never changed.
 */
public final class Templates {
  /** The id of the messages that have no template. */
  public static final int NONE = 0;

  /** What the rollups of this section tell apart. */
  public static final ImmutableSet<Part> ROLLUP_PARTS =
      Sets.immutableEnumSet(Part.LEVEL, Part.LOGGER, Part.TEMPLATE);

  /** {@code ids} has the file's id for each of the row group's. */
  private record Group(int[] ids, BitSet present, Optional<Rollup> rollup) {}

  private final TextColumn texts = new TextColumn();
  private final List<Group> groups = new ArrayList<>();

  /** From what {@link #encode} gave for each row group. */
  public Templates(List<byte[]> encoded) throws IOException {
    // The dictionary begins with the empty text, which is a template too.
    TextDictionary all = new TextDictionary();
    for (byte[] group : encoded) {
      CodedInputStream in = CodedInputStream.newInstance(group);
      BitSet present = new BitSet();
      present.set(NONE, in.readBool());
      TextColumn own = Varints.readTexts(in);
      int[] ids = new int[own.size() + 1];
      for (int i = 0; i < own.size(); i++) {
        ids[i + 1] = 1 + all.idOf(own.array(), own.start(i), own.length(i));
        present.set(ids[i + 1]);
      }
      groups.add(new Group(ids, present, RollupCodec.readByTemplate(in, ids, texts)));
    }
    texts.addEmpty(1);
    IntStream.range(0, all.texts().size()).forEach(id -> texts.add(all.texts(), id));
  }

  /** A row group's part of the section. */
  public static byte[] encode(TemplateWriter.Chosen templates, EventBatch batch, int[] rows)
      throws IOException {
    return Varints.encode(
        out -> {
          out.writeBoolNoTag(Ints.contains(templates.ids(), NONE));
          Varints.writeTexts(templates.texts(), out);
          RollupCodec.writeByTemplate(batch, rows, templates.ids(), out);
        });
  }

  /** By id. */
  public TextColumn texts() {
    return texts;
  }

  /** The ids that a row group's rows have, perhaps with {@link #NONE}. Not to be changed. */
  public BitSet presentIn(int group) {
    return groups.get(group).present();
  }

  /** The file's id for each id that a row group stores with its rows. Not to be changed. */
  public int[] idsOf(int group) {
    return groups.get(group).ids();
  }

  public Optional<Rollup> rollupOf(int group) {
    return groups.get(group).rollup();
  }

  /** About how much memory it takes. */
  public long bytes() {
    return texts.allocatedBytes()
        + groups.stream()
            .mapToLong(
                group ->
                    (long) Integer.BYTES * group.ids().length
                        + group.rollup().map(Rollup::bytes).orElse(0L))
            .sum();
  }
}
