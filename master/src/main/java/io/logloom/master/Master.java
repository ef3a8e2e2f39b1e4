package io.logloom.master;

import com.google.common.io.Closer;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Leadership;
import io.logloom.coordination.PartitionAssigner;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiServer;
import io.logloom.http.LocalClient;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Router;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.master.cluster.pipelines.PipelineLoader;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.supervision.StatusReporter;
import io.logloom.master.cluster.supervision.Supervisor;
import io.logloom.master.cluster.topic.TrimService;
import io.logloom.master.security.access.AclSynchronizer;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A running master. It opens its parts, serves its routes, and then stands for leader. */
public final class Master implements Closeable {
  private static final Duration WARM_UP_WAIT = Duration.ofSeconds(3);

  private final Closer closer;
  private final MasterParts parts;
  private final URI url;
  private final @Nullable WarmUp warmUp;

  private Master(MasterParts parts, Consumer<Router> moreRoutes, Closer closer) throws IOException {
    this.closer = closer;
    this.parts = parts;
    Router router = MasterRoutes.of(parts);
    moreRoutes.accept(router);
    this.warmUp =
        Boolean.parseBoolean(System.getProperty("logloom.warm.up", "true"))
            ? closer.register(new WarmUp(new LocalClient(router)))
            : null;
    this.url = serve(router);
    // Last, so that a master that cannot serve has launched nothing.
    startLeaderDuties();
  }

  /** Returns once the API serves. The savers may take longer. */
  public static Master start(
      Settings settings,
      Installation installation,
      Platform.Factory platforms,
      Consumer<Router> moreRoutes)
      throws IOException {
    Closer closer = Closer.create();
    try {
      return new Master(
          new MasterParts(settings, installation, platforms, closer), moreRoutes, closer);
    } catch (IOException | RuntimeException e) {
      try (closer) {
        throw e;
      }
    }
  }

  private URI serve(Router router) throws IOException {
    ReadAdmission admission = new ReadAdmission(Runtime.getRuntime().maxMemory());
    ApiServer server = ApiServer.start(parts.endpoint, router, admission);
    return closer.register(server).url();
  }

  /** Every master starts them, and each acts only while this master leads. */
  private void startLeaderDuties() throws IOException {
    Leadership leadership = closer.register(Leadership.stand(parts.coordination, url.toString()));
    BooleanSupplier leading = leadership::isLeader;
    closer.register(
        new PartitionAssigner(parts.coordination, leading, () -> parts.topic.state().partitions()));
    closer.register(
        AclSynchronizer.start(
            parts.settings,
            parts.store.storage(),
            parts.coordination,
            parts.access.roles(),
            leading));
    closer.register(parts.jobs.catalog().start(leading));
    closer.register(parts.jobs.poller().start(leading));
    supervise(Role.SAVER, parts.platform.savers(), leading);
    closer.register(new PipelineLoader(parts.pipelines, leading));
    closer.register(parts.alerts.start(leading, url));
    closer.register(parts.quotaMeter.start(leading));
    parts.platform.collectors().ifPresent(inYarn -> supervise(Role.COLLECTOR, inYarn, leading));
    // After the savers, which must not wait in their queue behind a harvester.
    BooleanSupplier afterSavers = () -> leading.getAsBoolean() && saversAreLaunched();
    parts.platform.harvesters().ifPresent(inYarn -> supervise(Role.HARVESTER, inYarn, afterSavers));
    closer.register(parts.harvesting.start(leading));
    closer.register(
        new TrimService(parts.settings, parts.ownership, parts.consumers, parts.clock)
            .start(leading));
  }

  private boolean saversAreLaunched() {
    try {
      return parts.platform.savers().applicationId().isPresent();
    } catch (IOException e) {
      return false;
    }
  }

  private void supervise(Role role, ServiceDeployment deployment, BooleanSupplier leading) {
    Configuration hadoop = parts.platform.hadoop();
    Coordination ofRole = parts.coordination.of(role);
    closer.register(
        new Supervisor(parts.settings, hadoop, ofRole, parts.topic, deployment, leading));
  }

  /** Waits a few seconds at most, so that the first search is about as quick as later ones. */
  public void awaitWarmUp() throws InterruptedException {
    if (warmUp != null) {
      warmUp.await(WARM_UP_WAIT);
    }
  }

  public URI url() {
    return url;
  }

  public StatusReporter status() {
    return parts.status;
  }

  public Programs programs() {
    return parts.programs;
  }

  /** Closes the parts in reverse order. What runs in YARN goes on. */
  @Override
  public void close() throws IOException {
    closer.close();
  }
}
