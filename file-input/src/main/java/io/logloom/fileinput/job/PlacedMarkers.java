package io.logloom.fileinput.job;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.markers.KeptRecords;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.marker.Marker;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Lets a container's markers speak only for streams that the job's owner may write.
 *
 * @param placements gives nothing if the job has no known owner
 * @param cutoff as in {@link PlacedContainer.Route}
 */
public record PlacedMarkers(
    ContainerPath path,
    Function<StreamChoice, Optional<Placement>> placements,
    RecordSender sender,
    boolean isImported,
    ToLongFunction<StreamId> cutoff)
    implements MarkerRights {
  @Override
  public boolean accepts(Marker marker) {
    return marker.streams().stream()
        .allMatch(stream -> placementOf(stream).map(Placement::accepted).orElse(true));
  }

  @Override
  public Optional<KeptRecords> keptRecordsOf(Marker accepted) {
    Map<String, String> context =
        Map.of(
            Attributes.CONTAINER, path.container(),
            Attributes.YARN_APPLICATION, path.job(),
            Attributes.IMPORTED, isImported ? "true" : "");
    return accepted.streams().stream()
        .findFirst()
        .flatMap(this::placementOf)
        .map(placement -> new KeptRecords(sender, context, placement.partitions(), cutoff));
  }

  private Optional<Placement> placementOf(StreamId stream) {
    return placements.apply(
        new StreamChoice(stream.namespace(), stream.application(), stream.program()));
  }
}
