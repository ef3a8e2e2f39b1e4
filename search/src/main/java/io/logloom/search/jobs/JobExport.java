package io.logloom.search.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.logloom.client.api.Remarks;
import io.logloom.client.print.Terminal;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.LogReader;
import io.logloom.search.plan.Selection;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.ReadMemory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a job's events as a zip of {@code HOST/CONTAINER/FILE}.
 *
 * <p>A first scan lists the {@link FileSection}s. They are then read in groups, so that the zip
 * flows while a large job is read, and so that only one group at a time is sorted. Use it once.
 */
public final class JobExport {
  /** Each takes about 500 bytes of the heap, since a zip ends with the list of its files. */
  private static final int MAX_FILES = 250_000;

  private static final long MIN_GROUP_EVENTS = 1_000_000;

  /** Each group's scan looks at the origins of all events that were received in its time. */
  private static final int MAX_GROUPS = 32;

  private record Key(long source, String container, String file) {
    static Key of(EventBatch batch, int row) {
      return new Key(
          batch.originOf(row).source(),
          batch.originOf(row).container(),
          ContainerFiles.nameOf(batch, row));
    }
  }

  private final LogReader reader;
  private final ReadMemory memory;
  private final Selection selection;
  private final Map<Key, FileSection> sections = new HashMap<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private String currentPath = "";

  /** Lists the files. Throws {@link IllegalArgumentException} if they are too many. */
  public JobExport(LogReader reader, ReadMemory memory, Selection selection) throws IOException {
    this.reader = reader;
    this.memory = memory;
    this.selection = selection;
    reader.scan(selection, new Lister(), notices::add);
  }

  public boolean isEmpty() {
    return sections.isEmpty();
  }

  /** What is known to be missing so far. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** The notices, these and its own, are the last file. {@code out} stays open. */
  public void writeZip(OutputStream out, Collection<String> missing) throws IOException {
    writeZip(out, missing, MIN_GROUP_EVENTS);
  }

  void writeZip(OutputStream out, Collection<String> missing, long minGroupEvents)
      throws IOException {
    notices.addAll(missing);
    List<FileSection> ordered = sections.values().stream().sorted(FileSection.ORDER).toList();
    long total = ordered.stream().mapToLong(FileSection::events).sum();
    long groupEvents = Math.max(minGroupEvents, total / MAX_GROUPS);
    ZipOutputStream zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.BEST_SPEED);
    for (int from = 0, to = 0; from < ordered.size(); from = to) {
      for (long events = 0; to < ordered.size() && events < groupEvents; to++) {
        events += ordered.get(to).events();
      }
      writeGroup(ordered, from, to, zip);
    }
    if (!notices.isEmpty()) {
      zip.putNextEntry(new ZipEntry(Remarks.IN_ZIP));
      for (String notice : notices) {
        zip.write((Terminal.printable(notice).replace('\n', ' ') + "\n").getBytes(UTF_8));
      }
    }
    // Never after a failure: without its end, nobody takes the part for the whole.
    zip.finish();
  }

  private void writeGroup(List<FileSection> ordered, int from, int to, ZipOutputStream zip)
      throws IOException {
    Map<FileSection, Integer> indexes = new HashMap<>();
    LongSummaryStatistics receipts = new LongSummaryStatistics();
    for (int index = from; index < to; index++) {
      indexes.put(ordered.get(index), index);
      receipts.combine(ordered.get(index).receipts());
    }
    Condition inGroup =
        Condition.allOf(
            List.of(
                Condition.receivedIn(receipts.getMin(), receipts.getMax()),
                Condition.of(
                    ContainerFiles.NEEDS,
                    summary -> MatchCount.SOME,
                    batch -> row -> indexes.containsKey(sections.get(Key.of(batch, row))))));
    try (LineSorter sorter = new LineSorter(memory)) {
      FileLines lines = new FileLines();
      BatchSink sink =
          (batch, rows) -> {
            for (int row : rows) {
              FileSection section = requireNonNull(sections.get(Key.of(batch, row)));
              sorter.add(
                  requireNonNull(indexes.get(section)),
                  section.placeOf(batch.number.get(row)),
                  lines.of(batch, row, section.hasBareLines()));
            }
          };
      reader.scan(selection.and(inGroup), sink, notices::add);
      sorter.writeTo(zip, index -> beginSection(ordered.get(index), zip));
    }
  }

  private void beginSection(FileSection section, ZipOutputStream zip) throws IOException {
    if (!section.path().equals(currentPath)) {
      currentPath = section.path();
      ZipEntry entry = new ZipEntry(currentPath);
      entry.setLastModifiedTime(FileTime.fromMillis(section.lastTime()));
      zip.putNextEntry(entry);
    }
  }

  private final class Lister implements BatchSink {
    @Override
    public Set<Part> needs() {
      return Sets.union(ContainerFiles.NEEDS, FileSection.NEEDS);
    }

    @Override
    public void add(EventBatch batch, int[] rows) {
      for (int row : rows) {
        sections
            .computeIfAbsent(
                Key.of(batch, row), key -> new FileSection(batch.originOf(row), key.file()))
            .add(batch, row);
      }
      if (sections.size() > MAX_FILES) {
        throw new IllegalArgumentException(
            "The job has more than %,d files; choose a container or a file".formatted(MAX_FILES));
      }
    }
  }
}
