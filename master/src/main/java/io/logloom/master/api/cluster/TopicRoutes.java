package io.logloom.master.api.cluster;

import static io.logloom.http.Parameter.flag;

import io.logloom.client.api.ClusterApi.TopicAdoption;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.TopicTrimmer;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.topic.TopicSetup;
import java.io.IOException;

/** {@code POST /v3/topic/adopt}: an admin says that the topic is this installation's alone. */
public record TopicRoutes(Settings settings, TopicOwnership ownership) {
  public void addRoutes(Router router) {
    // For admins only, since it can take records from readers that are none of Logloom's.
    router
        .tagged(ApiTags.OPERATIONS)
        .post("/v3/topic/adopt", Rights.ADMIN, TopicAdoption.class, this::adopt)
        .about(
            "adoptTopic",
            "Says that nothing but this installation reads Kafka's topic, so it can be trimmed")
        .with(flag("dryRun").about("Changes nothing."));
  }

  private TopicAdoption adopt(Request request) throws IOException {
    TopicTrimmer trimmer = new TopicTrimmer(ownership.topic());
    if (!request.flag("dryRun")) {
      if (!trimmer.isAllowed() || !(trimmer.hasShortSegments() || trimmer.mayShortenSegments())) {
        throw ApiException.badRequest(
            "Kafka's ACLs do not let us trim the topic; first run '%s'"
                .formatted(TopicSetup.aclCommand(settings, "Delete", "AlterConfigs")));
      }
      ownership.adopt();
    }
    return new TopicAdoption(
        ownership.topic().name(), ownership.isOurs(), trimmer.contents().records());
  }
}
