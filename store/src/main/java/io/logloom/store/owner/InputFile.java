package io.logloom.store.owner;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file whose rows are moving to new files, stream by stream in their order. What is damaged in it
 * becomes a gap, so that one bad page neither stops the partition nor takes other rows with it.
 */
final class InputFile {
  private static final Logger LOG = LoggerFactory.getLogger(InputFile.class);

  /** A stream's rows in one row group. */
  private record Slice(int group, int firstRow, StreamSummary summary) {}

  private final ManifestUpdate update;
  private final String keptName;
  private final long firstReceived;
  private final SortedMap<StreamId, List<Slice>> slices = new TreeMap<>();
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
      for (StreamId stream : new TreeSet<>(streams)) {
        for (InputFile input : inputs) {
          input.copy(stream, request.retention().cutoff(stream, request.now()), out);
        }
      }
    };
  }

  Set<StreamId> streams() {
    return slices.keySet();
  }

  Stream<StreamSummary> summaries() {
    return slices.values().stream().flatMap(List::stream).map(Slice::summary);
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
          slices
              .computeIfAbsent(summary.stream(), stream -> new ArrayList<>(1))
              .add(new Slice(group, row, summary));
        }
        row += (int) summary.events();
      }
    }
  }

  private void copy(StreamId stream, long cutoff, EventFileWriter out) throws IOException {
    for (Slice slice : slices.getOrDefault(stream, List.of())) {
      try {
        if (slice.summary().lastReceived() >= cutoff) {
          copy(requireNonNull(file), slice, cutoff, out);
        }
      } catch (DamagedFileException e) {
        noteGap(slice.summary().firstReceived(), slice.summary().lastReceived(), e);
      }
    }
  }

  private void copy(EventFile from, Slice slice, long cutoff, EventFileWriter out)
      throws IOException {
    if (from.footer().groups().get(slice.group()).busy()
        && slice.summary().firstReceived() >= cutoff) {
      out.copy(from, slice.group());
      return;
    }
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
