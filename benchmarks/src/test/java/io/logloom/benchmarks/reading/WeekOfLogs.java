package io.logloom.benchmarks.reading;

import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Checkpoints;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.record.PartitionKey;
import io.logloom.record.StreamId;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.JobCounts;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Writes the store that 10,000 programs leave in seven days, with a sealed file for each partition
 * and six hours. Kafka cannot backdate receipts, so the files and their lists are written directly.
 * Only the first and the last period's files, which will be read, exist.
 */
final class WeekOfLogs {
  static final int PROGRAMS = 10_000;
  static final int EVENTS_A_PERIOD = 200;

  /** It logged on the first day only. */
  static final StreamId RETIRED = program(0);

  private static final Settings DEFAULTS = Settings.of(Map.of());
  private static final int PERIODS = 28;
  private static final long PERIOD = Duration.ofHours(6).toMillis();
  private static final int PARTITIONS = DEFAULTS.get(KafkaSettings.PARTITIONS);
  private static final Layout.Writer WRITER = new Layout.Writer(1_000, 1_000);

  private final Storage storage;
  private final Corpus corpus;

  WeekOfLogs(Path root, Corpus corpus) {
    this.storage = new LocalStorage(root, new FsPermission("700"), new FsPermission("600"));
    this.corpus = corpus;
  }

  static StreamId program(int number) {
    return new StreamId("week", "app" + number / 10, "program" + number);
  }

  /** Takes the place of whatever a running saver has stored. */
  void write(Checkpoints checkpoints) throws IOException {
    List<SortedMap<String, List<SealedFile>>> partitions =
        Stream.<SortedMap<String, List<SealedFile>>>generate(TreeMap::new)
            .limit(PARTITIONS)
            .toList();
    long first = (System.currentTimeMillis() / PERIOD - PERIODS + 1) * PERIOD;
    for (int period = 0; period < PERIODS; period++) {
      long start = first + period * PERIOD;
      Map<Integer, List<StreamId>> programs =
          IntStream.range(period == 0 ? 0 : 1, PROGRAMS)
              .mapToObj(WeekOfLogs::program)
              .sorted()
              .collect(
                  Collectors.groupingBy(
                      program -> PartitionKey.PROGRAM.partition(program, PARTITIONS)));
      for (var some : programs.entrySet()) {
        partitions
            .get(some.getKey())
            .computeIfAbsent(Layout.day(start), day -> new ArrayList<>())
            .add(fileOf(some.getValue(), some.getKey(), start, period % (PERIODS - 1) == 0));
      }
    }
    for (int partition = 0; partition < PARTITIONS; partition++) {
      SortedMap<String, Manifest.Day> days = new TreeMap<>();
      for (var day : partitions.get(partition).entrySet()) {
        days.put(
            day.getKey(),
            Manifest.Day.of(
                write(partition, Layout.Kind.DAY, new Manifest.DayList(day.getValue())),
                day.getValue()));
      }
      Manifest empty = Manifest.empty(partition);
      String topic = checkpoints.all().get(partition).topicId();
      String manifest =
          write(
              partition,
              Layout.Kind.MANIFEST,
              new Manifest(
                  partition,
                  WRITER.epoch(),
                  WRITER.sequence(),
                  null,
                  PartitionPosition.at(topic, 0),
                  List.of(),
                  Map.of(),
                  days,
                  List.of(),
                  null,
                  List.of(),
                  List.of(),
                  empty.losses(),
                  empty.counts(),
                  null));
      checkpoints.restore(partition, new Checkpoint(WRITER.epoch(), topic, 0, manifest));
    }
  }

  private SealedFile fileOf(List<StreamId> programs, int partition, long start, boolean exists)
      throws IOException {
    String id = Layout.newId(WRITER);
    List<StreamSummary> summaries =
        programs.stream().map(program -> summaryOf(program, start)).toList();
    String path = Layout.sealedPath(partition, id, summaries);
    if (!exists) {
      return new SealedFile(id, path, 5_000L * programs.size(), summaries);
    }
    try (EventFileWriter writer =
        new EventFileWriter(storage, path, DEFAULTS.get(StoreSettings.ROW_GROUP_BYTES))) {
      EventBatch batch = new EventBatch();
      programs.forEach(program -> addEvents(program, start, batch));
      writer.write(batch);
      EventFile file = writer.finish().orElseThrow();
      return new SealedFile(id, path, file.location().size(), file.footer().streams());
    }
  }

  private static StreamSummary summaryOf(StreamId program, long start) {
    long end = start + EVENTS_A_PERIOD - 1;
    return new StreamSummary(
        program,
        EVENTS_A_PERIOD,
        5_000,
        start,
        end,
        start,
        end,
        List.of(0L, 0L, (long) EVENTS_A_PERIOD, 0L, 0L, 0L),
        Set.of(new UUID(program.hashCode(), 0).toString()),
        Set.of(),
        JobCounts.NONE,
        150L * EVENTS_A_PERIOD);
  }

  private void addEvents(StreamId stream, long start, EventBatch batch) {
    for (int i = 0; i < EVENTS_A_PERIOD; i++) {
      CorpusEvent line = corpus.lines().get(i);
      batch.time.add(start + i);
      batch.received.add(start + i);
      batch.number.add(i);
      batch.origin.add(batch.idOf(new Origin(stream, start, "", "", "node", "", "", "")));
      batch.level.add(line.level().ordinal());
      batch.logger.add(batch.names.idOf(line.logger()));
      batch.thread.add(batch.names.idOf(line.thread()));
      batch.message.add(line.message());
      batch.throwable.addEmpty(1);
      batch.fieldEnd.add(0);
    }
  }

  private String write(int partition, Layout.Kind kind, Object document) throws IOException {
    String name = kind.nameOf(Layout.newId(WRITER));
    try (OutputStream out = storage.create(Layout.path(partition, name))) {
      out.write(Documents.encode(document));
    }
    return name;
  }
}
