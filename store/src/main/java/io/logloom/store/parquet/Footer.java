package io.logloom.store.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logloom.core.FormatVersion;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Documents;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The end of an event file: Parquet's metadata, with Logloom's index inside. Never changed. */
public final class Footer {
  static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  private static final String INDEX_KEY = "logloom.index";
  private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length;

  /**
   * Parquet has no checksum for its metadata, so ours precedes it, where other readers never look.
   */
  private static final int CHECKSUM_BYTES = Integer.BYTES;

  /** Most footers fit, and then take one read. */
  private static final int FIRST_READ_BYTES = 64 << 10;

  @FormatVersion(2)
  private record Index(List<GroupIndex> groups, @Nullable Sections sections) {}

  private final List<RowGroup> rowGroups;
  private final List<GroupIndex> groups;
  private final List<StreamSummary> streams;

  private final @Nullable Sections sections;
  private final int[] places;
  private final int[] firstPages;

  Footer(
      List<SchemaElement> schema,
      List<RowGroup> rowGroups,
      List<GroupIndex> groups,
      @Nullable Sections sections) {
    this.sections = sections;
    this.places = Column.placesIn(schema);
    this.firstPages = new int[groups.size() + 1];
    for (int group = 0; group < groups.size(); group++) {
      int rows = (int) rowGroups.get(group).getNum_rows();
      firstPages[group + 1] = firstPages[group] + (rows - 1) / RowGroupReader.PAGE_ROWS + 1;
    }
    this.rowGroups = List.copyOf(rowGroups);
    this.groups = List.copyOf(groups);
    this.streams =
        StreamSummary.combine(groups.stream().flatMap(group -> group.streams().stream()));
  }

  public List<GroupIndex> groups() {
    return groups;
  }

  /** What the whole file holds, in the order of streams. */
  public List<StreamSummary> streams() {
    return streams;
  }

  /** False for a file of version 1, which has only word filters, and for an unindexed one. */
  public boolean isIndexed() {
    return sections != null;
  }

  /** Where the last row group ends, in a file that {@link #isIndexed}. */
  public long indexesOffset() {
    return sections().hashes();
  }

  public boolean hasFields(int group) {
    return chunk(group, Column.KEY).isSetDictionary_page_offset();
  }

  /** How many pages the row groups before this one have. It may be one past the last. */
  public int firstPage(int group) {
    return firstPages[group];
  }

  Sections sections() {
    return requireNonNull(sections);
  }

  ColumnMetaData chunk(int group, Column column) {
    return rowGroups.get(group).getColumns().get(places[column.ordinal()]).getMeta_data();
  }

  /** The lengths of a chunk's pages with their headers, a dictionary page first. */
  int[] pageBytes(int group, Column column) {
    return groups.get(group).pageBytes()[places[column.ordinal()]];
  }

  RowGroup rowGroup(int group) {
    return rowGroups.get(group);
  }

  byte[] encode() throws IOException {
    long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
    String index =
        Base64.getEncoder().encodeToString(Documents.encode(new Index(groups, sections)));
    ByteSink out = new ByteSink();
    out.resize(CHECKSUM_BYTES);
    Util.writeFileMetaData(
        new FileMetaData(1, Column.schema(), rows, rowGroups)
            .setCreated_by("logloom version 2 (build none)")
            .setColumn_orders(
                Collections.nCopies(
                    Column.values().length, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
            .setKey_value_metadata(List.of(new KeyValue(INDEX_KEY).setValue(index))),
        out);
    int length = out.size() - CHECKSUM_BYTES;
    Bytes.setInt(out.array(), 0, Bytes.crc32(out.array(), CHECKSUM_BYTES, length));
    out.writeIntLittleEndian(length);
    out.write(MAGIC);
    return out.toByteArray();
  }

  public static Footer read(FileLocation file) throws IOException {
    int guess = (int) Math.min(file.size(), FIRST_READ_BYTES);
    byte[] tail = file.read(file.size() - guess, guess);
    int length = guess < TRAILER_BYTES ? -1 : Bytes.getInt(tail, guess - TRAILER_BYTES);
    long whole = (long) CHECKSUM_BYTES + length + TRAILER_BYTES;
    if (length < 0
        || whole > Math.min(file.size(), Integer.MAX_VALUE)
        || !Arrays.equals(tail, guess - MAGIC.length, guess, MAGIC, 0, MAGIC.length)) {
      throw new DamagedFileException(
          file.path(), new IOException("It does not end as Parquet does"));
    }
    if (whole > guess) {
      tail = file.read(file.size() - whole, (int) whole);
    }
    int start = tail.length - TRAILER_BYTES - length;
    if (Bytes.getInt(tail, start - CHECKSUM_BYTES) != Bytes.crc32(tail, start, length)) {
      throw new DamagedFileException(file.path(), new IOException("Its footer fails its checksum"));
    }
    FileMetaData metadata = Util.readFileMetaData(new ByteArrayInputStream(tail, start, length));
    byte[] document =
        Base64.getDecoder().decode(metadata.getKey_value_metadata().get(0).getValue());
    Index index = Documents.decode(file.path(), document, Index.class);
    return new Footer(
        metadata.getSchema(), metadata.getRow_groups(), index.groups(), index.sections());
  }
}
