package io.logloom.master.jobs;

import io.logloom.core.event.Origin;
import io.logloom.http.Caller;
import io.logloom.http.access.JobPlacement;
import io.logloom.http.access.PlacementRule;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Target;
import io.logloom.search.query.MatchCount;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Tells a job's events from those that another person has labelled with its id. Anybody can send
 * such events to their own namespace, and they would mislead whoever may read both.
 */
public record JobEvents(JobCatalog catalog, JobResolver resolver, PlacementRule rule) {
  /** The events with the id that count as its job's. It does not check the caller's rights. */
  public Target of(Target.Yarn labelled, Caller caller) {
    return new Genuine(labelled, streamsOf(labelled.application(), caller));
  }

  /** All streams if the caller may not read the job, or the result would show that it exists. */
  public Predicate<StreamId> streamsOf(String id, Caller caller) {
    BiPredicate<JobEntry, String> counts = namespaces();
    JobEntry job = find(id, caller).orElse(null);
    return stream -> job == null || counts.test(job, stream.namespace());
  }

  /** Whether a namespace's events count for a job. It remembers, so use it for one request. */
  public BiPredicate<JobEntry, String> namespaces() {
    Map<Map.Entry<JobPlacement, String>, Boolean> known = new ConcurrentHashMap<>();
    // A user can make an entry of files for any id, and must not hide that id's events with it.
    return (job, namespace) ->
        !job.fromYarn()
            || namespace.equals(job.namespace())
            || known.computeIfAbsent(
                Map.entry(job.placement(), namespace), any -> mayCount(job, namespace));
  }

  private boolean mayCount(JobEntry job, String namespace) {
    try {
      return !rule.isAnotherPersons(namespace, job.user());
    } catch (IOException e) {
      // In doubt, no event is hidden.
      return true;
    }
  }

  /** A read must neither wait for the catalog nor fail with it. */
  private Optional<JobEntry> find(String id, Caller caller) {
    try {
      return catalog.isLoaded() ? resolver.withId(id, caller) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Unlike {@link Target.Within}, it asks only about streams that have the id. */
  private record Genuine(Target labelled, Predicate<StreamId> streams) implements Target {
    @Override
    public boolean contains(Origin origin) {
      return labelled.contains(origin) && streams.test(origin.stream());
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      MatchCount count = labelled.matchCount(summary);
      return count != MatchCount.NONE && streams.test(summary.stream()) ? count : MatchCount.NONE;
    }
  }
}
