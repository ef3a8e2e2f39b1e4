package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.aggregate.UsageTotals;
import io.logloom.search.aggregate.UsageTotals.Group;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.Store;
import io.logloom.store.parquet.Totals;
import io.logloom.store.storage.Storage;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JobTotalsTest {
  private static final String JOB = "application_1800000000000_0042";
  private static final String NEXT = "application_1800000000000_0043";

  private record Sent(StreamId stream, String job, String logger, long received, Totals totals) {}

  private final SearchablePartition rig = new SearchablePartition();
  private final List<Sent> sent = new ArrayList<>();
  private TestPartition.Saver saver;

  @BeforeEach
  void start() throws IOException {
    saver = rig.new Saver();
  }

  @Test
  void totalsAreExactWhereverEventsAreAndWhateverHasGone() throws IOException {
    List<String> jobs =
        List.of(JOB, NEXT, "application_17_123456", "application_17_1", "nightly", "");
    List<String> streams = List.of("ann/yarn/stderr", "ann/yarn/syslog", "bob/yarn/stderr");
    Predicate<StreamId> visible = stream -> stream.namespace().equals("ann");
    BiPredicate<String, StreamId> counts =
        (job, stream) -> !job.equals(NEXT) || stream.program().equals("stderr");
    Random random = new Random(1);
    for (int step = 0; step < 300; step++) {
      send(
          streams.get(random.nextInt(streams.size())),
          jobs.get(random.nextInt(jobs.size())),
          Level.values()[random.nextInt(Level.values().length)],
          "x".repeat(1 + random.nextInt(9)));
      switch (random.nextInt(20)) {
        case 0, 1, 2 -> saver.catchUp(List.of());
        case 3 -> saver.flush();
        case 4, 5 -> rig.cluster.now += Duration.ofHours(random.nextInt(12)).toMillis();
        case 6 -> delete("ann/yarn/syslog", sent.get(Math.max(0, step - 9)).received());
        default -> {}
      }
      List<String> asked = jobs.subList(random.nextInt(3), 3 + random.nextInt(3));
      Map<String, Totals> expected = new HashMap<>();
      for (Sent event : sent) {
        if (asked.contains(event.job())
            && visible.test(event.stream())
            && counts.test(event.job(), event.stream())
            && isKept(event)) {
          expected.merge(event.job(), event.totals(), Totals::plus);
        }
      }
      assertThat(JobTotals.of(rig.reader(), asked, visible, counts))
          .as("step %d", step)
          .isEqualTo(new JobTotals.Page(expected, List.of()));
      assertUsage();
    }
  }

  @Test
  void noEventIsReadForThem() throws IOException {
    send("ann/yarn/stderr", JOB, Level.ERROR, "sealed");
    send("ann/yarn/stderr", NEXT, Level.INFO, "another's");
    saver.flush();
    saver.sweep();
    send("ann/yarn/stderr", JOB, Level.INFO, "recent");
    saver.catchUp(List.of());
    rig.damageEveryPage();
    Storage disk = rig.withMissingBlocks(Set.copyOf(rig.files(".parquet")));

    LogReader reader = new LogReader(rig.state, new Store(disk), ReadMemory.ofHeap());
    assertThat(JobTotals.of(reader, List.of(JOB), stream -> true, (job, stream) -> true))
        .isEqualTo(new JobTotals.Page(Map.of(JOB, new Totals(2, 1, 12)), List.of()));
  }

  @Test
  void aJobIsFoundInItsStreamsSavedOrNotAndNeverSaidToBeAbsentInDoubt() throws IOException {
    StoredJobs stored =
        new StoredJobs(rig.state, new Store(rig.storage), Scope.parse("default/yarn")::contains);
    send("default/yarn/stderr", JOB, Level.INFO, "line");
    send("ann/yarn/stderr", NEXT, Level.INFO, "line");
    assertThat(stored.has(JOB, Duration.ZERO)).contains(true);
    saver.flush();
    assertThat(stored.has(JOB, Duration.ZERO)).contains(true);
    assertThat(stored.has(NEXT, Duration.ZERO)).contains(false);

    rig.cluster.leaderless = true;
    assertThat(stored.has(JOB, Duration.ZERO)).contains(true);
    assertThat(stored.has(NEXT, Duration.ZERO)).isEmpty();

    rig.cluster.leaderless = false;
    delete("default/yarn", rig.cluster.now);
    assertThat(stored.has(JOB, Duration.ZERO)).contains(false);
  }

  private void assertUsage() throws IOException {
    Map<Group, Totals> ofJobs = new HashMap<>();
    Map<Group, Totals> ofLoggers = new HashMap<>();
    for (Sent event : sent.stream().filter(this::isKept).toList()) {
      ofJobs.merge(
          new Group(event.stream().namespace(), event.job()), event.totals(), Totals::plus);
      ofLoggers.merge(new Group("", event.logger()), event.totals(), Totals::plus);
    }
    assertThat(groupsOf(UsageTotals.byJob())).isEqualTo(ofJobs);
    assertThat(groupsOf(UsageTotals.byLogger())).isEqualTo(ofLoggers);
  }

  private Map<Group, Totals> groupsOf(UsageTotals usage) throws IOException {
    rig.reader().scan(Selection.of(Target.ALL), usage, Assertions::fail);
    return usage.groups();
  }

  private boolean isKept(Sent event) {
    return event.received() >= rig.cluster.retention.cutoff(event.stream(), rig.cluster.now);
  }

  private void delete(String scope, long before) {
    rig.cluster.retention =
        rig.cluster.retention.withDeletion(new Retention.Deletion(Scope.parse(scope), before));
  }

  private void send(String stream, String job, Level level, String message) {
    Source source =
        new Source(sent.size(), StreamId.parse(stream))
            .with(Attributes.YARN_APPLICATION, job)
            .with(Attributes.RUN, job);
    RecordEncoder encoder = new RecordEncoder(source);
    String logger = "logger".repeat(sent.size() % 3);
    encoder.begin(0, rig.cluster.now * 1_000_000, level, logger).message(message).end();
    Totals totals = new Totals(1, level.compareTo(Level.ERROR) >= 0 ? 1 : 0, message.length());
    sent.add(new Sent(StreamId.parse(stream), job, logger, rig.cluster.now, totals));
    rig.cluster.append(encoder.finish());
  }
}
