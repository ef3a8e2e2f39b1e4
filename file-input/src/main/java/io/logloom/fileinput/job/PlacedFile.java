package io.logloom.fileinput.job;

import static java.util.Objects.requireNonNullElse;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.List;

/**
 * Where a container's file goes.
 *
 * @param storedInDefault whether it may have been sent to {@code default/yarn} before
 */
public record PlacedFile(StreamId stream, int partition, boolean storedInDefault) {
  public static PlacedFile of(
      ContainerPath path, Placement placement, FileNames names, RecordSender sender) {
    StreamId stream = streamOf(placement, names, FileNames.programOf(path.file()));
    int partition = sender.route(stream, path.container(), placement.partitions());
    return new PlacedFile(stream, partition, placement.storedInDefault());
  }

  /** The user's names win over the placement's, and those over the file's own. */
  public static StreamId streamOf(Placement placement, FileNames names, String ofFile) {
    return new StreamId(
        placement.namespace(),
        requireNonNullElse(names.application(), placement.application()),
        requireNonNullElse(names.program(), requireNonNullElse(placement.program(), ofFile)));
  }

  /** It differs from the id that the file has if it is sent to this stream numbered by event. */
  public static long idByName(Source unnamed, long firstLine) {
    return SourceIds.byName(unnamed.withId(1), firstLine);
  }

  /** An id for a file whose id by name may be another file's. */
  public static long otherId(long idByName, Object difference) {
    return SourceIds.hash(idByName + "\n" + difference);
  }

  public Entry entryOf(long source) {
    return new Entry(stream, source, source, partition, List.of(), null);
  }
}
