package io.logloom.store.parquet;

import static io.logloom.store.parquet.RowGroupReader.PAGE_ROWS;

import com.google.protobuf.CodedInputStream;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.store.index.StoredCounts;
import io.logloom.store.index.TemplateWriter;
import io.logloom.store.index.Templates;
import io.logloom.store.index.WordIndexWriter;
import io.logloom.store.storage.Documents;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Builds the indexes of one file, from row groups that are encoded or copied. For one thread. */
final class IndexWriter {
  /** A row group's entries in the sections that have one for each. */
  private record Entries(byte[] templates, byte[] origins, byte[] threads) {}

  /** The indexes of a file from which row groups are copied. */
  private record Source(List<Entries> groups, WordIndexWriter.Source words) {}

  private final WordIndexWriter words = new WordIndexWriter();
  private final TemplateWriter messages = new TemplateWriter(words);
  private final List<Entries> groups = new ArrayList<>();
  private final Map<String, Source> sources = new HashMap<>();

  /** Adds a row group, and returns the template of each of its rows. */
  int[] add(EventBatch batch, int[] rows) throws IOException {
    for (int from = 0; from < rows.length; from += PAGE_ROWS) {
      int to = Math.min(rows.length, from + PAGE_ROWS);
      words.beginPage();
      messages.addPage(batch.message, rows, from, to);
      addOtherTexts(batch, rows, from, to);
    }
    TemplateWriter.Chosen chosen = messages.finish();
    groups.add(
        new Entries(
            Templates.encode(chosen, batch, rows),
            StoredCounts.encode(Part.ORIGIN, batch, rows),
            StoredCounts.encode(Part.THREAD, batch, rows)));
    return chosen.ids();
  }

  /** Adds a row group of another file. If that file's indexes are damaged, it adds nothing. */
  void copy(EventFile file, int group) throws IOException {
    Source source = sources.get(file.location().path());
    if (source == null) {
      source = new Source(entriesOf(file), words.sourceOf(file.readWords()));
      sources.put(file.location().path(), source);
    }
    source.words().copy(file.footer().firstPage(group), file.pages(group));
    groups.add(source.groups().get(group));
  }

  /** Writes the sections to a file that has {@code offset} bytes so far. */
  Sections writeTo(OutputStream out, long offset) throws IOException {
    WordIndexWriter.Sections index = words.finish();
    out.write(index.blocks(), 0, index.blockBytes());
    long directoryAt = offset + index.blockBytes();
    long templatesAt = directoryAt + write(index.directory(), out);
    long originsAt = templatesAt + write(join(Entries::templates), out);
    long threadsAt = originsAt + write(join(Entries::origins), out);
    return new Sections(
        offset,
        directoryAt,
        templatesAt,
        originsAt,
        threadsAt,
        threadsAt + write(join(Entries::threads), out));
  }

  /** The inverse of {@link #join}. */
  static List<byte[]> split(byte[] section) throws IOException {
    List<byte[]> parts = new ArrayList<>();
    for (CodedInputStream in = CodedInputStream.newInstance(section); !in.isAtEnd(); ) {
      parts.add(in.readRawBytes(in.readFixed32()));
    }
    return parts;
  }

  private static List<Entries> entriesOf(EventFile file) throws IOException {
    List<byte[]> templates = file.encodedTemplates();
    List<byte[]> origins = file.encodedCounts(Part.ORIGIN);
    List<byte[]> threads = file.encodedCounts(Part.THREAD);
    return IntStream.range(0, templates.size())
        .mapToObj(
            group -> new Entries(templates.get(group), origins.get(group), threads.get(group)))
        .toList();
  }

  /** In one frame, since row groups have much the same templates, loggers and hosts. */
  private byte[] join(Function<Entries, byte[]> entry) {
    ByteSink section = new ByteSink();
    for (Entries group : groups) {
      byte[] part = entry.apply(group);
      section.writeIntLittleEndian(part.length);
      section.write(part);
    }
    return section.toByteArray();
  }

  private static int write(byte[] section, OutputStream out) throws IOException {
    byte[] frame = Documents.pack(section);
    out.write(frame);
    return frame.length;
  }

  private void addOtherTexts(EventBatch batch, int[] rows, int from, int to) {
    boolean[] loggerNames = new boolean[batch.names.texts().size()];
    boolean[] threadNames = new boolean[loggerNames.length];
    TextColumn hosts = new TextColumn();
    for (int i = from; i < to; i++) {
      int row = rows[i];
      addName(Part.LOGGER, batch, batch.logger.get(row), loggerNames);
      addName(Part.THREAD, batch, batch.thread.get(row), threadNames);
      if (i == from || batch.origin.get(row) != batch.origin.get(rows[i - 1])) {
        hosts.add(batch.originOf(row).host());
        words.add(Part.ORIGIN, hosts, hosts.size() - 1);
      }
      words.add(Part.THROWABLE, batch.throwable, row);
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        words.add(Part.FIELDS, batch.fieldValue, field);
      }
    }
  }

  private void addName(Part part, EventBatch batch, int id, boolean[] added) {
    if (!added[id]) {
      added[id] = true;
      TextColumn names = batch.names.texts();
      words.addText(part, names.array(), names.start(id), names.length(id));
    }
  }
}
