package io.logloom.master.api.redaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.StoreApi.Decorators;
import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.kafka.BrokerClocks;
import io.logloom.core.kafka.Topic;
import io.logloom.http.ApiException;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.manifest.Losses;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.vault.ChainStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Shows and changes the chain of decorators and its key. */
public final class DecoratorRoutes {
  private static final int MAX_YAML_BYTES = 256 << 10;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final String LATEST = "The latest chain.";

  private final ChainStore chains;
  private final ClusterState cluster;
  private final Store store;
  private final Topic topic;

  public DecoratorRoutes(ChainStore chains, ClusterState cluster, Store store, Topic topic) {
    this.chains = chains;
    this.cluster = cluster;
    this.store = store;
    this.topic = topic;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.REDACTION);
    api.get("/v3/decorators", Rights.ADMIN, Decorators.class, request -> latest())
        .about("getDecorators", "The chain of decorators")
        .aboutAnswer(LATEST);
    api.explained()
        .put("/v3/decorators", Rights.ADMIN, Decorators.class, this::set)
        .about("setDecorators", "Replaces the steps, and answers when they are in force")
        .accepts(Payload.YAML)
        .aboutAnswer(LATEST);
    api.post("/v3/decorators/rotate-key", Rights.ADMIN, Decorators.class, request -> rotateKey())
        .about("rotateKey", "Makes a new key, and answers when it is in force")
        .aboutAnswer(LATEST);
  }

  private Decorators latest() throws IOException {
    return describe(chains.current().latest());
  }

  private Decorators set(Request request) throws IOException, InterruptedException {
    List<Step> steps =
        ChainYaml.parse(new String(request.body(MAX_YAML_BYTES).readAllBytes(), UTF_8));
    BrokerClocks clocks = topic.clocks();
    return onceInForce(chains.setSteps(steps, clocks), clocks);
  }

  private Decorators rotateKey() throws IOException, InterruptedException {
    BrokerClocks clocks = topic.clocks();
    return onceInForce(chains.rotateKey(clocks), clocks);
  }

  /** So that whoever has been answered can rely on the change. */
  private Decorators onceInForce(Chain chain, BrokerClocks clocks)
      throws IOException, InterruptedException {
    Duration wait = clocks.until(chain.from());
    if (wait.compareTo(LONGEST_WAIT) > 0) {
      throw ApiException.unavailable(
          "The change is stored, but a broker's clock is behind, so it applies to all events only in %d s. Run NTP on all hosts"
              .formatted(wait.toSeconds()));
    }
    Thread.sleep(wait.toMillis());
    return describe(chain);
  }

  private Decorators describe(Chain chain) throws IOException {
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      Losses all =
          snapshot.manifests().stream().map(Manifest::losses).reduce(Losses.NONE, Losses::plus);
      return new Decorators(
          IsoTimeWriter.format(chain.from()),
          chain.key(),
          ChainYaml.write(chain.steps()),
          all.filtered(),
          snapshot.problems().values().stream()
              .map(problem -> "Some dropped events are not counted. " + problem)
              .toList());
    }
  }
}
