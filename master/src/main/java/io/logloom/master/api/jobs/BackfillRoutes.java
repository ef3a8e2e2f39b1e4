package io.logloom.master.api.jobs;

import static io.logloom.http.Parameter.text;

import io.logloom.client.api.Backfill;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.supervision.HarvesterService;
import io.logloom.master.jobs.harvest.Backfills;
import io.logloom.search.query.TimeArguments;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Has the harvesters read the aggregated logs of jobs from before their first start. */
public record BackfillRoutes(
    Backfills backfills, HarvesterService harvesters, InstantSource clock) {
  private static final String ADVICE =
      "; see 'logloom doctor', and 'logloom search harvest incomplete --in system/services'";

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.JOBS);
    api.post("/v3/backfill", Rights.OPERATOR, Backfill.class, this::start)
        .about("startBackfill", "Begins to harvest older jobs, and those whose harvest failed")
        .with(Parameters.SINCE, text("user").about("Only this user's jobs."));
    api.get("/v3/backfill", Rights.OBSERVER, Backfill.class, request -> latest())
        .about("getBackfill", "How far the latest backfill has come");
  }

  private Backfill start(Request request) throws IOException {
    Instant now = clock.instant();
    long since = request.optional("since", text -> TimeArguments.parse(text, now, 0)).orElse(0L);
    String user = request.optional("user", BackfillRoutes::userName).orElse(null);
    requireHarvesters();
    return describe(
        backfills
            .request(now.toEpochMilli(), since, user)
            .orElseThrow(
                () ->
                    new ApiException(
                        ErrorCode.BUSY,
                        "Another backfill is still looking for its jobs; try again shortly")));
  }

  /** It becomes part of a path. */
  private static String userName(String text) {
    if (!text.matches("[^./:\\p{Cntrl}][^/:\\p{Cntrl}]{0,254}")) {
      throw new IllegalArgumentException("'%.300s' cannot be a user's name".formatted(text));
    }
    return text;
  }

  private Backfill latest() throws IOException {
    Backfills.Backfill latest =
        backfills.latest().orElseThrow(() -> ApiException.notFound("There has been no backfill"));
    if (!latest.progress().isOver()) {
      requireHarvesters();
    }
    return describe(latest);
  }

  private void requireHarvesters() throws IOException {
    if (harvesters.requested() == 0) {
      throw ApiException.badRequest(
          harvesters.aggregates()
              ? "A backfill needs a harvester; run 'logloom scale --harvesters 1'"
              : "There is nothing to backfill: " + HarvesterService.NO_AGGREGATION);
    }
  }

  private static Backfill describe(Backfills.Backfill backfill) {
    Backfills.Progress progress = backfill.progress();
    List<String> notices = new ArrayList<>();
    if (progress.skippedUsers() > 0) {
      notices.add(
          "The logs of %d of the users cannot be listed".formatted(progress.skippedUsers()));
    }
    if (progress.failed() > 0) {
      notices.add("The logs of %d of the jobs are incomplete".formatted(progress.failed()));
    }
    notices.replaceAll(notice -> notice + ADVICE);
    String begun = progress.isOver() ? "DONE" : "HARVESTING";
    return new Backfill(
        IsoTimeWriter.format(backfill.requested()),
        progress.scanned() ? begun : "SCANNING",
        progress.found(),
        progress.awaited(),
        progress.failed(),
        notices);
  }
}
