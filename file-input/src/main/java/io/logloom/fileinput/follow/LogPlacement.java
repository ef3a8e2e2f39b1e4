package io.logloom.fileinput.follow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.logloom.client.LogloomException;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.job.PlacedMarkers;
import io.logloom.fileinput.job.StoredInDefault;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.LongPredicate;

/** Places the generations of a container's log. One that is already being sent stays as it is. */
final class LogPlacement {
  private final ContainerPath path;
  private final FollowedContainer container;
  private final LogContent text;
  private final String host;
  private final Map<LogGeneration, LongPredicate> inDefault = new WeakHashMap<>();

  /** The user has named a namespace, or the job has no known owner. */
  private boolean hasNoPlacement;

  LogPlacement(ContainerPath path, FollowedContainer container, LogContent text, String machine) {
    this.path = path;
    this.container = container;
    this.text = text;
    host = requireNonNullElse(text.settings().names().host(), machine);
    hasNoPlacement = text.settings().names().namespace() != null;
  }

  FollowedContainer container() {
    return container;
  }

  /**
   * Gives a new generation its stream, if the job has an owner. Returns false if the generation
   * must wait for its container, and throws {@link LogloomException} if it must wait for the
   * master.
   */
  boolean place(LogGeneration generation, RecordSender sender, Instant now) throws IOException {
    SourceChoice choice = generation.state().source();
    ListedFile file = generation.lastFile();
    if (choice.isDecided() || choice.isByName() || hasNoPlacement) {
      return true;
    } else if (file == null || !container.isReady(file.root(), now)) {
      return false;
    }
    Optional<Placement> placement = container.placement(now);
    hasNoPlacement = placement.isEmpty();
    placement
        .map(found -> PlacedFile.of(path, found, text.settings().names(), sender))
        .ifPresent(placed -> generation.setSource(choice.placedAs(placed)));
    return true;
  }

  boolean isOfRunningJob() {
    return !hasNoPlacement && container.exists();
  }

  MarkerRights markerRights(RecordSender sender, Instant now) {
    return hasNoPlacement
        ? MarkerRights.UNPLACED
        : new PlacedMarkers(path, choice -> placementOf(choice, now), sender, false, stream -> 0);
  }

  /** While the master cannot tell, only this log waits. */
  private Optional<Placement> placementOf(StreamChoice choice, Instant now) {
    try {
      return container.placement(choice, now);
    } catch (LogloomException e) {
      throw new UncheckedIOException(new IOException(e.getMessage(), e));
    }
  }

  Source sourceOf(PlacedFile placed) {
    return path.sourceIn(placed.stream(), host);
  }

  /** A test for the numbers of a placed generation's lines that {@code default/yarn} has. */
  LongPredicate storedLines(LogGeneration generation, OpenFile content) throws IOException {
    if (!requireNonNull(generation.state().source().placed()).storedInDefault()) {
      return StoredInDefault.NOTHING;
    }
    if (!inDefault.containsKey(generation)) {
      try {
        inDefault.put(
            generation,
            StoredInDefault.linesOf(
                text.source(), container.placer(), text.settings(), () -> content.from(0)));
      } catch (LogloomException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
    LongPredicate stored = requireNonNull(inDefault.get(generation));
    // The stored lines may be those of another generation that begins alike.
    return number -> generation.state().source().isNameId() && stored.test(number);
  }
}
