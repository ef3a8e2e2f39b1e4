package io.logloom.search.aggregate;

import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.parquet.JobCounts;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.parquet.Totals;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** How much each job or each logger has logged. Summaries know the jobs; loggers take a scan. */
public final class UsageTotals implements BatchSink {
  /** In a heap of 1 GB, more than two weeks of 20,000 jobs a day. Senders choose the names. */
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** What a group takes beside the characters of its name. */
  private static final int GROUP_BYTES = 150;

  /** {@code name} is empty for the events that have none. A logger has no {@code namespace}. */
  public record Group(String namespace, String name) {}

  private final boolean byLogger;
  private final Map<Group, Totals> groups = new HashMap<>();
  private long bytes;

  private UsageTotals(boolean byLogger) {
    this.byLogger = byLogger;
  }

  public static UsageTotals byJob() {
    return new UsageTotals(false);
  }

  public static UsageTotals byLogger() {
    return new UsageTotals(true);
  }

  public Map<Group, Totals> groups() {
    return Collections.unmodifiableMap(groups);
  }

  /** Whether there were too many names, so that later ones may have been counted as no name. */
  public boolean isFull() {
    return bytes > MAX_BYTES;
  }

  @Override
  public Set<Part> needs() {
    return Sets.union(Totals.NEEDS, Set.of(byLogger ? Part.LOGGER : Part.ORIGIN));
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    Totals[] byId = new Totals[byLogger ? batch.names.texts().size() : batch.origins().size()];
    Totals.ofRuns(
        batch,
        rows,
        byLogger ? batch.logger : batch.origin,
        (totals, id) -> byId[id] = byId[id] == null ? totals : byId[id].plus(totals));
    for (int id = 0; id < byId.length; id++) {
      if (byId[id] != null && byLogger) {
        count("", batch.names.texts().get(id), byId[id]);
      } else if (byId[id] != null) {
        Origin origin = batch.origins().get(id);
        count(origin.stream().namespace(), origin.yarnApplication(), byId[id]);
      }
    }
  }

  @Override
  public boolean takesDay(StreamSummary summary) {
    return !byLogger && summary.textBytes() > 0 && summary.uncountedApplications().isEmpty();
  }

  @Override
  public boolean addAll(StreamSummary summary) {
    if (!takesDay(summary)) {
      return false;
    }
    String namespace = summary.stream().namespace();
    Totals rest = summary.totals();
    for (JobCounts.Entry entry : summary.jobs().entries()) {
      count(namespace, entry.job().toString(), entry.totals());
      rest = rest.minus(entry.totals());
    }
    if (rest.events() > 0) {
      count(namespace, "", rest);
    }
    return true;
  }

  private void count(String namespace, String name, Totals totals) {
    Group group = new Group(namespace, name);
    if (!groups.containsKey(group)) {
      group = isFull() ? new Group(namespace, "") : group;
      bytes += GROUP_BYTES + name.length();
    }
    groups.merge(group, totals, Totals::plus);
  }
}
