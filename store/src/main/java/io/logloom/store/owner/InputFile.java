package io.logloom.store.owner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.logloom.core.event.EventBatch;
import io.logloom.record.StreamId;
import io.logloom.store.layout.Layout;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.RecentFile;
import io.logloom.store.manifest.SealedFile;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.GroupIndex;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file whose rows are moving to new files, the busy row groups whole and the others stream by
 * stream. What is damaged in it becomes a gap, so that one bad page neither stops the partition nor
 * takes other rows with it.
 */
final class InputFile {
  private static final Logger LOG = LoggerFactory.getLogger(InputFile.class);

  /** A stream's rows in one row group. */
  private record Slice(int group, int firstRow, StreamSummary summary) {}

  private final ManifestUpdate update;
  private final String keptName;
  private final long firstReceived;
  private final Map<StreamId, List<Slice>> quiet = new HashMap<>();
  private final Map<Integer, List<Slice>> busyGroups = new TreeMap<>();
  private final List<StreamSummary> summaries = new ArrayList<>();
  private @Nullable EventFile file;

  // Quiet streams share a row group, so the next stream is likely to want the same one.
  private int decodedGroup = -1;
  private EventBatch decoded = new EventBatch();

  private InputFile(ManifestUpdate update, String keptName, long firstReceived) {
    this.update = update;
    this.keptName = keptName;
    this.firstReceived = firstReceived;
  }

  /** The rows of a recent file that have not been sealed. */
  static InputFile of(ManifestUpdate update, RecentFile recent) throws IOException {
    InputFile input = new InputFile(update, recent.name(), recent.firstReceived());
    input.open(
        update.store.locate(update.partition(), recent),
        stream -> update.base.isLive(recent, stream));
    return input;
  }

  static InputFile of(ManifestUpdate update, SealedFile sealed) throws IOException {
    InputFile input =
        new InputFile(
            update,
            Layout.Kind.REMOVED.nameOf(sealed.id()),
            sealed.streams().get(0).firstReceived());
    input.open(update.store.locate(update.partition(), sealed), stream -> true);
    return input;
  }

  /** Writes the rows of these streams in all the inputs, without those that are gone. */
  static ManifestUpdate.Contents rowsOf(
      List<InputFile> inputs, Collection<StreamId> streams, MaintenanceRequest request) {
    return out -> {
      SortedMap<StreamId, Long> cutoffs = new TreeMap<>();
      streams.forEach(
          stream -> cutoffs.put(stream, request.retention().cutoff(stream, request.now())));
      for (InputFile input : inputs) {
        for (var group : input.busyGroups.entrySet()) {
          if (!input.copyWhole(group.getKey(), group.getValue(), cutoffs, out)) {
            input.addRows(group.getValue(), cutoffs, out);
          }
        }
      }
      for (StreamId stream : cutoffs.keySet()) {
        for (InputFile input : inputs) {
          input.addRows(input.quiet.getOrDefault(stream, List.of()), cutoffs, out);
        }
      }
    };
  }

  Set<StreamId> streams() {
    return summaries.stream().map(StreamSummary::stream).collect(toSet());
  }

  List<StreamSummary> summaries() {
    return summaries;
  }

  private void open(FileLocation location, Predicate<StreamId> live) throws IOException {
    try {
      file = update.store.read(location);
    } catch (DamagedFileException e) {
      noteGap(
          firstReceived,
          update.policy.periodOf(firstReceived) + update.policy.sealAge().toMillis(),
          e);
      return;
    }
    List<GroupIndex> groups = file.footer().groups();
    for (int group = 0; group < groups.size(); group++) {
      int row = 0;
      for (StreamSummary summary : groups.get(group).streams()) {
        if (live.test(summary.stream())) {
          List<Slice> slices =
              groups.get(group).busy()
                  ? busyGroups.computeIfAbsent(group, first -> new ArrayList<>())
                  : quiet.computeIfAbsent(summary.stream(), first -> new ArrayList<>(1));
          slices.add(new Slice(group, row, summary));
          summaries.add(summary);
        }
        row += (int) summary.events();
      }
    }
  }

  /** False if the row group has to be encoded again. */
  private boolean copyWhole(
      int group, List<Slice> slices, Map<StreamId, Long> cutoffs, EventFileWriter out)
      throws IOException {
    EventFile from = requireNonNull(file);
    if (!from.footer().isIndexed()
        || slices.size() < from.footer().groups().get(group).streams().size()
        || slices.stream()
            .anyMatch(slice -> slice.summary().firstReceived() < cutoffOf(slice, cutoffs))) {
      return false;
    }
    try {
      out.copy(from, group);
      return true;
    } catch (DamagedFileException e) {
      // If only an index is damaged, the rows give a new one.
      return false;
    }
  }

  private void addRows(List<Slice> slices, Map<StreamId, Long> cutoffs, EventFileWriter out)
      throws IOException {
    for (Slice slice : slices) {
      long cutoff = cutoffOf(slice, cutoffs);
      try {
        if (slice.summary().lastReceived() >= cutoff) {
          addRows(requireNonNull(file), slice, cutoff, out);
        }
      } catch (DamagedFileException e) {
        noteGap(slice.summary().firstReceived(), slice.summary().lastReceived(), e);
      }
    }
  }

  /** No row of a stream that is not wanted is late enough. */
  private static long cutoffOf(Slice slice, Map<StreamId, Long> cutoffs) {
    return cutoffs.getOrDefault(slice.summary().stream(), Long.MAX_VALUE);
  }

  private void addRows(EventFile from, Slice slice, long cutoff, EventFileWriter out)
      throws IOException {
    if (decodedGroup != slice.group()) {
      decoded = from.readRows(slice.group());
      decodedGroup = slice.group();
    }
    int end = slice.firstRow() + (int) slice.summary().events();
    for (int row = slice.firstRow(); row < end; row++) {
      if (decoded.received.get(row) >= cutoff) {
        out.add(decoded, row);
      }
    }
    if (end == decoded.size()) {
      decoded = new EventBatch();
      decodedGroup = -1;
    }
  }

  private void noteGap(long from, long until, DamagedFileException damage) {
    LOG.error("Events are lost: {}", damage.getMessage());
    update.losses =
        update.losses.plus(
            new Losses.Gap(from, until, String.valueOf(damage.getMessage()), keptName));
  }
}
