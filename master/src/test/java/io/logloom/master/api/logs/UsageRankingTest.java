package io.logloom.master.api.logs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.api.Explanation.State;
import io.logloom.client.api.StoreApi.UsageShare;
import io.logloom.client.api.StoreApi.UsageShares;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Scope;
import io.logloom.http.access.JobPlacement;
import io.logloom.master.Batches;
import io.logloom.master.jobs.JobEntry;
import io.logloom.master.jobs.JobReport;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class UsageRankingTest {
  private static final String LOAD = "application_17_0001";
  private static final List<JobEntry> CATALOG =
      List.of(
          new JobEntry(
              LOAD,
              new JobReport(
                  "load", "", "", List.of(), State.FAILED, 1, 2, JobReport.Source.FILES, 2),
              new JobPlacement("ann", Scope.parse("team/yarn"), JobPlacement.Basis.CHOICE)));

  @Test
  void aJobCountsForItsOwnerButNotWhatOthersSendUnderItsId() {
    assertThat(rankingOf(UsageRanking.By.USER).result(() -> CATALOG, 9).shares())
        .containsExactly(
            new UsageShare("ann", null, null, null, 2, 2, 1_010),
            new UsageShare("eve", null, null, null, 1, 1, 100));
  }

  @Test
  void aJobHasOnlyItsOwnEventsAndTheTotalsIncludeWhatIsNotListed() {
    assertThat(rankingOf(UsageRanking.By.JOB).result(() -> CATALOG, 1))
        .isEqualTo(
            new UsageShares(
                List.of(new UsageShare("ann", LOAD, "load", null, 1, 1, 1_000)),
                1,
                3,
                3,
                1_110,
                List.of(),
                null));
  }

  @Test
  void withoutTheCatalogNamespacesStandInAndTheAnswerSaysSo() {
    UsageShares usage =
        rankingOf(UsageRanking.By.USER)
            .result(
                () -> {
                  throw new IOException("HDFS is down");
                },
                9);

    assertThat(usage.shares()).map(UsageShare::user).containsExactly("team", "eve", "ann");
    assertThat(usage.notices()).singleElement().asString().contains("owners", "HDFS is down");
  }

  private static UsageRanking rankingOf(UsageRanking.By by) {
    UsageRanking ranking = new UsageRanking(by, (job, namespace) -> !namespace.equals("eve"));
    add(ranking, "team/yarn/stderr", LOAD, 1_000);
    add(ranking, "eve/yarn/stderr", LOAD, 100);
    add(ranking, "@ann/cron/backup", "", 10);
    return ranking;
  }

  private static void add(UsageRanking ranking, String stream, String job, int bytes) {
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(1, StreamId.parse(stream)).with(Attributes.YARN_APPLICATION, job));
    encoder.begin(0, 1_000_000, Level.ERROR, "").message("x".repeat(bytes)).end();
    EventBatch batch = Batches.of(encoder.finish(), 1);
    ranking.totals().add(batch, new int[] {0});
  }
}
