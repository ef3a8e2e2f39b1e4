package io.logloom.search.plan;

import io.logloom.store.manifest.Losses;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A gap that nobody has acknowledged, so that reads report it. */
public record OpenGap(int partition, Losses.Gap gap) {
  /** Asks the cluster only if there is a gap at all. */
  public static List<OpenGap> in(Snapshot snapshot, ClusterState cluster) throws IOException {
    List<OpenGap> all =
        snapshot.manifests().stream()
            .flatMap(
                manifest ->
                    manifest.losses().gaps().stream()
                        .map(gap -> new OpenGap(manifest.partition(), gap)))
            .toList();
    Set<String> acknowledged = all.isEmpty() ? Set.of() : cluster.acknowledgedGaps();
    return all.stream().filter(open -> !acknowledged.contains(open.id())).toList();
  }

  public String notice() {
    return "Events of partition %d received from %s to %s may be missing. %s. An operator can accept the loss with 'logloom acknowledge %s'"
        .formatted(
            partition,
            Instant.ofEpochMilli(gap.from()),
            Instant.ofEpochMilli(gap.until()),
            gap.reason(),
            id());
  }

  private String id() {
    return gap.id(partition);
  }
}
