package io.logloom.master.api.jobs;

import static io.logloom.http.Parameter.text;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.google.common.base.Strings;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.client.api.JobsApi.PlacementRequest;
import io.logloom.core.event.Scope;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.http.access.PlacementRule.Choice;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.jobs.JobPlacer;
import io.logloom.master.jobs.JobPlacer.Claim;
import io.logloom.master.jobs.JobPlacer.Placed;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;

/** Tells an agent or an import which stream a container's files belong in. */
public final class PlacementRoutes {
  private final JobPlacer placer;

  public PlacementRoutes(JobPlacer placer) {
    this.placer = placer;
  }

  public void addRoutes(Router router) {
    router
        .tagged(ApiTags.JOBS)
        .explained()
        .post("/v3/jobs/{id}/placement", Rights.WRITER, Placement.class, this::place)
        .about("placeJob", "For agents and imports: where a container's files belong")
        .details(
            "Status 404 says that the job has no known owner, and belongs in default/yarn. A caller who may not write there gets 403, as for another's job.")
        .with(text("id").about("A YARN application id."))
        .accepts(PlacementRequest.class);
  }

  private Placement place(Request request) throws IOException {
    String id = request.path("id");
    if (!YarnId.isApplication(id)) {
      throw ApiException.badRequest("Expected a YARN application id, got '%.300s'".formatted(id));
    }
    PlacementRequest asked =
        request
            .json(new TypeReference<PlacementRequest>() {}, "{\"owner\":\"ann\"}")
            .orElse(new PlacementRequest(null, null, null, null, null, null));
    String owner = Strings.emptyToNull(asked.owner());
    if (owner != null && !owner.equals(StreamId.fitted(owner, StreamId.MAX_NAME_BYTES))) {
      throw ApiException.badRequest("'%.300s' cannot be a user's name".formatted(owner));
    }
    Choice choice = new Choice(asked.namespace(), asked.application(), asked.program());
    Placed placed =
        placer.place(
            id, new Claim(owner, asked.writer(), choice, asked.waiting()), request.caller());
    Scope scope = placed.scope();
    return new Placement(
        scope.namespace(),
        requireNonNull(scope.application()),
        scope.program(),
        placed.accepted(),
        placed.partitions(),
        placed.storedInDefault(),
        placed.waits());
  }
}
