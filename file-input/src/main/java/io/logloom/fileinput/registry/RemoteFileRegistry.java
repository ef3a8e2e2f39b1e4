package io.logloom.fileinput.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.client.api.FilesApi.FileEntries;
import io.logloom.client.api.FilesApi.FileEntry;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The master's registry, over HTTP. Entries are batched, to spare ZooKeeper's writes. */
public final class RemoteFileRegistry implements FileRegistry {
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final MasterClient master;

  /** By name id and source. A file's later entry replaces its earlier one. */
  private final Map<List<Long>, Entry> unsent = new LinkedHashMap<>();

  private final Set<Long> unsentNameIds = new HashSet<>();
  private Deadline nextFlush = Deadline.after(DELAY);

  public RemoteFileRegistry(MasterClient master) {
    this.master = master;
  }

  @Override
  public Lookup find(StreamId stream, long nameId, int partition, @Nullable Duration maxAge) {
    if (unsentNameIds.contains(nameId)) {
      flush();
    }
    JsonObject answer =
        master.get(
            "/v3/files/" + nameId,
            new Query()
                .add("stream", stream.toString())
                .add("partition", partition)
                .add("maxAgeMillis", maxAge == null ? null : maxAge.toMillis()));
    FileEntries entries = answer.as(FileEntries.class);
    // An empty list says that there are no numbers, and a missing one that the master cannot tell.
    NumberSet seen =
        answer.names().contains("seen") ? NumberSet.ofRanges(requireNonNull(entries.seen())) : null;
    return new Lookup(
        entries.files().stream().map(file -> entryOf(stream, nameId, file)).toList(), seen);
  }

  public static Entry entryOf(StreamId stream, long nameId, FileEntry sent) {
    List<Long> file = requireNonNullElse(sent.file(), List.of());
    return new Entry(
        stream,
        nameId,
        file.isEmpty() ? nameId : requireNonNull(sent.id()),
        sent.partition(),
        sent.open(),
        file.isEmpty() ? null : SentFile.ofNumbers(file));
  }

  @Override
  public Optional<Comparison> compare(Source source, MasterClient.Upload records) {
    Query query =
        new Query()
            .add("stream", source.stream().toString())
            .add("application", source.context().get(Attributes.YARN_APPLICATION));
    return Optional.of(
        master
            .post("/v3/files/" + source.id() + "/comparison", query, records)
            .as(Comparison.class));
  }

  @Override
  public void register(Entry entry) {
    unsent.put(List.of(entry.nameId(), entry.source()), entry);
    unsentNameIds.add(entry.nameId());
    if (nextFlush.hasPassed()) {
      flush();
    }
  }

  @Override
  public void flush() {
    if (!unsent.isEmpty()) {
      List<FileEntry> files = unsent.values().stream().map(RemoteFileRegistry::toSend).toList();
      unsent.clear();
      unsentNameIds.clear();
      master.post("/v3/files", new Query(), MasterClient.Upload.json(new FileEntries(files, null)));
    }
    nextFlush = Deadline.after(DELAY);
  }

  private static FileEntry toSend(Entry entry) {
    SentFile file = entry.file();
    return new FileEntry(
        entry.stream().toString(),
        entry.nameId(),
        entry.partition(),
        entry.open(),
        file == null ? null : entry.source(),
        file == null ? null : file.toNumbers());
  }
}
