package io.logloom.master.api.logs;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.logloom.client.api.StoreApi.UsageShare;
import io.logloom.client.api.StoreApi.UsageShares;
import io.logloom.master.jobs.JobEntry;
import io.logloom.search.aggregate.UsageTotals;
import io.logloom.search.aggregate.UsageTotals.Group;
import io.logloom.store.parquet.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The users, jobs or loggers that have logged the most. For one request. */
final class UsageRanking {
  enum By {
    USER,
    JOB,
    LOGGER
  }

  private static final Comparator<Map.Entry<String, Totals>> LARGEST_FIRST =
      comparingLong((Map.Entry<String, Totals> share) -> -share.getValue().bytes())
          .thenComparing(Map.Entry::getKey);

  private final By by;
  private final BiPredicate<JobEntry, String> counts;
  private final UsageTotals totals;
  private final List<String> notices = new ArrayList<>();

  /** {@code counts} tells whether a namespace's events count for the job whose id they have. */
  UsageRanking(By by, BiPredicate<JobEntry, String> counts) {
    this.by = by;
    this.counts = counts;
    this.totals = by == By.LOGGER ? UsageTotals.byLogger() : UsageTotals.byJob();
  }

  /** Takes the events. */
  UsageTotals totals() {
    return totals;
  }

  /** {@code readableJobs} are those that the caller may know of. */
  UsageShares result(IOSupplier<List<JobEntry>> readableJobs, int limit) {
    ListMultimap<String, JobEntry> jobs =
        Multimaps.index(by == By.LOGGER ? List.<JobEntry>of() : orNone(readableJobs), JobEntry::id);
    Map<String, Totals> shares = new HashMap<>();
    Map<String, JobEntry> listed = new HashMap<>();
    totals
        .groups()
        .forEach(
            (group, share) -> {
              List<JobEntry> labelled = jobs.get(group.name());
              // Anyone can send events under a job's id, so only its namespace's are its owner's.
              JobEntry job =
                  labelled.stream()
                      .filter(each -> each.namespace().equals(group.namespace()))
                      .findAny()
                      .orElse(null);
              String name =
                  labelled.stream().allMatch(each -> counts.test(each, group.namespace()))
                      ? group.name()
                      : "";
              shares.merge(by == By.USER ? userOf(group, job) : name, share, Totals::plus);
              if (job != null) {
                listed.put(job.id(), job);
              }
            });
    if (totals.isFull()) {
      notices.add("There are too many names to tell all apart; give a scope, or a shorter time");
    }
    Totals all = shares.values().stream().reduce(Totals.NONE, Totals::plus);
    return new UsageShares(
        shares.entrySet().stream().collect(Comparators.least(limit, LARGEST_FIRST)).stream()
            .map(share -> shareOf(share.getKey(), share.getValue(), listed.get(share.getKey())))
            .toList(),
        Math.max(0, shares.size() - limit),
        all.events(),
        all.errors(),
        all.bytes(),
        notices,
        null);
  }

  private List<JobEntry> orNone(IOSupplier<List<JobEntry>> readableJobs) {
    try {
      return readableJobs.get();
    } catch (IOException e) {
      notices.add("The jobs' owners and names are missing. " + e.getMessage());
      return List.of();
    }
  }

  private static String userOf(Group group, @Nullable JobEntry job) {
    return job != null ? job.user() : group.namespace().replaceFirst("^@", "");
  }

  private UsageShare shareOf(String name, Totals share, @Nullable JobEntry job) {
    String owner = by == By.JOB && job != null ? job.user() : null;
    return new UsageShare(
        by == By.USER ? name : owner,
        by == By.JOB ? name : null,
        by == By.JOB && job != null ? job.name() : null,
        by == By.LOGGER ? name : null,
        share.events(),
        share.errors(),
        share.bytes());
  }
}
