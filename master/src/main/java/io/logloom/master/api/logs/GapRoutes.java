package io.logloom.master.api.logs;

import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.repeated;

import com.google.common.collect.Sets;
import io.logloom.client.api.StoreApi.Acknowledged;
import io.logloom.coordination.AcknowledgedGaps;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acknowledging gaps, so that reads no longer report them. */
public final class GapRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(GapRoutes.class);

  private final Store store;
  private final ClusterState cluster;
  private final AcknowledgedGaps acknowledged;

  public GapRoutes(Store store, ClusterState cluster, AcknowledgedGaps acknowledged) {
    this.store = store;
    this.cluster = cluster;
    this.acknowledged = acknowledged;
  }

  public void addRoutes(Router router) {
    router
        .tagged(ApiTags.OPERATIONS)
        .post("/v3/gaps/acknowledge", Rights.OPERATOR, Acknowledged.class, this::acknowledge)
        .about("acknowledgeGaps", "Accepts losses, so that reads no longer report them")
        .with(repeated("id").about("As in the status."))
        .with(flag("all").about("Every gap that there is now, in place of ids."))
        .aboutAnswer("The ids that had not been acknowledged before.");
  }

  private Acknowledged acknowledge(Request request) throws IOException {
    Set<String> named = Set.copyOf(request.all("id"));
    if (named.isEmpty() != request.flag("all")) {
      throw ApiException.badRequest(
          "Give either ids of gaps, as 'logloom status' lists them, or all");
    }
    Set<String> added = new TreeSet<>();
    acknowledged.update(
        before -> {
          // Taken after the ids were read, so it has every gap that another master has seen.
          try (Snapshot snapshot = Snapshot.take(cluster, store)) {
            Set<String> after = with(before, named, snapshot);
            added.addAll(Sets.difference(after, before));
            return after;
          }
        });
    LOG.info("{} acknowledged the gaps {}", request.caller().name(), added);
    return new Acknowledged(List.copyOf(added));
  }

  /**
   * Adds the named gaps, or all if none is named. Drops the ids of gaps that have expired, so that
   * there are never more than the manifests hold.
   */
  static Set<String> with(Set<String> before, Set<String> named, Snapshot snapshot) {
    Set<String> existing = new TreeSet<>();
    for (Manifest manifest : snapshot.manifests()) {
      manifest.losses().gaps().forEach(gap -> existing.add(gap.id(manifest.partition())));
    }
    if (!existing.containsAll(named)) {
      throw ApiException.notFound(
          "There is no gap %s, so nothing was acknowledged; 'logloom status' lists the gaps"
              .formatted(String.join(" or ", Sets.difference(named, existing))));
    }
    Set<String> after = new TreeSet<>(named.isEmpty() ? existing : named);
    // A partition that cannot be read may still have its gaps.
    after.addAll(snapshot.problems().isEmpty() ? Sets.intersection(before, existing) : before);
    return after;
  }
}
