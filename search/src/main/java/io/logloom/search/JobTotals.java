package io.logloom.search;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.MatchCount;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.parquet.JobCounts;
import io.logloom.store.parquet.JobKey;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.parquet.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The totals of some jobs, saved or not. They come from summaries. Only the files that 0.1.0 wrote,
 * and those that have expired or were deleted in part, are opened.
 */
public final class JobTotals {
  /** {@code notices} say what could not be counted. */
  public record Page(Map<String, Totals> byJob, List<String> notices) {
    public Totals of(String application) {
      return byJob.getOrDefault(application, Totals.NONE);
    }
  }

  private JobTotals() {}

  /**
   * Of these applications' events in the streams that are {@code visible}.
   *
   * @param counts whether a stream's events count for the application whose id they have
   */
  public static Page of(
      LogReader reader,
      Collection<String> applications,
      Predicate<StreamId> visible,
      BiPredicate<String, StreamId> counts)
      throws IOException {
    Page page = new Page(new HashMap<>(), new ArrayList<>());
    if (!applications.isEmpty()) {
      Wanted wanted = new Wanted(Set.copyOf(applications), counts, page.byJob());
      reader.scan(Selection.of(wanted).within(visible), wanted, page.notices()::add);
    }
    return page;
  }

  /** Selects all events of a summary that counts a wanted job, and then picks that job's share. */
  private static final class Wanted implements Target, BatchSink {
    private final Set<String> applications;
    private final BiPredicate<String, StreamId> counts;
    private final NavigableSet<JobKey> keys;
    private final Map<String, Totals> byJob;

    Wanted(
        Set<String> applications, BiPredicate<String, StreamId> counts, Map<String, Totals> byJob) {
      this.applications = applications;
      this.counts = counts;
      this.byJob = byJob;
      this.keys =
          applications.stream()
              .flatMap(id -> JobKey.parse(id).stream())
              .collect(toCollection(TreeSet::new));
    }

    @Override
    public boolean contains(Origin origin) {
      return applications.contains(origin.yarnApplication());
    }

    @Override
    public MatchCount matchCount(StreamSummary summary) {
      return Collections.disjoint(applications, summary.uncountedApplications())
          ? MatchCount.of(!summary.jobs().entriesOf(keys).isEmpty(), true)
          : MatchCount.SOME;
    }

    @Override
    public Set<Part> needs() {
      return Sets.union(Totals.NEEDS, Set.of(Part.ORIGIN));
    }

    @Override
    public void add(EventBatch batch, int[] rows) {
      Totals.ofRuns(
          batch,
          rows,
          batch.origin,
          (totals, id) -> {
            Origin origin = batch.origins().get(id);
            if (contains(origin)) {
              count(origin.yarnApplication(), origin.stream(), totals);
            }
          });
    }

    @Override
    public boolean takesDay(StreamSummary summary) {
      return true;
    }

    @Override
    public boolean addAll(StreamSummary summary) {
      for (JobCounts.Entry entry : summary.jobs().entriesOf(keys)) {
        count(entry.job().toString(), summary.stream(), entry.totals());
      }
      return true;
    }

    private void count(String application, StreamId stream, Totals totals) {
      if (counts.test(application, stream)) {
        byJob.merge(application, totals, Totals::plus);
      }
    }
  }
}
