package io.logloom.master.api.programs;

import static io.logloom.http.AccessRule.PUBLIC;

import io.logloom.coordination.CollectorDirectory;
import io.logloom.core.settings.Settings;
import io.logloom.http.Payload;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.cluster.programs.PublisherConfig;

/** {@code GET /v3/publisher}: tells appenders and agents where to send. */
public record PublisherRoutes(Settings settings, CollectorDirectory collectors) {
  public void addRoutes(Router router) {
    router
        .tagged(ApiTags.OPERATIONS)
        .get(
            "/v3/publisher",
            PUBLIC,
            request -> Response.json(PublisherConfig.forAnyone(settings, collectors)))
        .about("getPublisherSettings", "What a publisher has to know")
        .answers(Payload.json(Payload.mapOf(String.class)));
  }
}
