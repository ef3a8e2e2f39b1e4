package io.logloom.master.why;

import static java.util.Comparator.comparing;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Lists;
import io.logloom.client.api.Excerpt;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the NodeManagers and the ResourceManager logged about an application. */
final class DaemonLines {
  private static final int MAX_SHOWN = 50;
  private static final int MAX_KEPT = 2_000;
  private static final int MAX_LENGTH = 2_000;
  private static final String NODE_MANAGER = "nodemanager";

  private final ContainerEnds ends;
  private final List<Excerpt> firstWarnings = new ArrayList<>();
  private final Queue<Excerpt> lastRoutine = EvictingQueue.create(MAX_KEPT);

  DaemonLines(ContainerEnds ends) {
    this.ends = ends;
  }

  static boolean isOfYarn(Excerpt event) {
    return isOf(NODE_MANAGER, event) || isOf("resourcemanager", event);
  }

  private static boolean isOf(String daemon, Excerpt event) {
    return event.stream().equals(StreamId.systemService(daemon).toString())
        || String.valueOf(event.logger()).contains("yarn.server." + daemon);
  }

  /** Oldest first. */
  void add(Excerpt event) {
    ends.add(event.message(), event.time(), null);
    Optional<String> container = ends.subjectOf(event.message());
    if (isOf(NODE_MANAGER, event) && event.host() != null && container.isPresent()) {
      ends.ranOn(container.get(), event.host());
    }
    if (Level.valueOf(event.level()).compareTo(Level.WARN) < 0) {
      lastRoutine.add(event.shortened(MAX_LENGTH));
    } else if (firstWarnings.size() < MAX_KEPT) {
      firstWarnings.add(event.shortened(MAX_LENGTH));
    }
  }

  /** The warnings and the latest other lines, oldest first, except those about other containers. */
  List<Excerpt> about(@Nullable String container) {
    return Stream.concat(firstWarnings.stream(), Lists.reverse(List.copyOf(lastRoutine)).stream())
        .filter(
            line ->
                container == null
                    || ends.subjectOf(line.message()).orElse(container).equals(container))
        .limit(MAX_SHOWN)
        .sorted(comparing(line -> EventId.parse(line.id())))
        .toList();
  }
}
