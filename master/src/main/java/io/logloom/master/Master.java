package io.logloom.master;

import com.google.common.io.Closer;
import io.logloom.alerts.AlertService;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Leadership;
import io.logloom.coordination.PartitionAssigner;
import io.logloom.coordination.TopicOwnership;
import io.logloom.coordination.ZnodeProtection;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiServer;
import io.logloom.http.Endpoint;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Router;
import io.logloom.master.api.alerts.AlertRoutes;
import io.logloom.master.api.files.AgentRoutes;
import io.logloom.master.api.files.FileRegistryRoutes;
import io.logloom.master.api.health.Doctor;
import io.logloom.master.api.health.PrometheusMetrics;
import io.logloom.master.api.health.TopicRoutes;
import io.logloom.master.api.logs.LogsApi;
import io.logloom.master.api.openapi.OpenApi;
import io.logloom.master.api.redaction.DecoratorRoutes;
import io.logloom.master.api.redaction.VaultRoutes;
import io.logloom.master.api.tables.SchemaRoutes;
import io.logloom.master.cdap.MonitorRoutes;
import io.logloom.master.cdap.logs.LogRoutes;
import io.logloom.master.cdap.metrics.MetricRoutes;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.pipelines.PipelinesApi;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.programs.RefusedJvms;
import io.logloom.master.cluster.programs.UnreachableJobs;
import io.logloom.master.cluster.supervision.CollectorService;
import io.logloom.master.cluster.supervision.ManagedService;
import io.logloom.master.cluster.supervision.MasterService;
import io.logloom.master.cluster.supervision.SaverService;
import io.logloom.master.cluster.supervision.StatusReporter;
import io.logloom.master.cluster.supervision.Supervisor;
import io.logloom.master.cluster.topic.TopicSetup;
import io.logloom.master.cluster.topic.TrimService;
import io.logloom.master.security.access.AccessControl;
import io.logloom.master.ui.WebUi;
import io.logloom.master.why.WhyRoutes;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.search.LogReader;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A running master: its parts, started in order and closed in reverse. */
public final class Master implements Closeable {
  private final Closer parts;
  private final URI url;
  private final LogsApi logs;
  private final StatusReporter status;
  private final Programs programs;

  private Master(
      Settings settings,
      Installation installation,
      Platform.Factory platforms,
      Consumer<Router> moreRoutes,
      Closer parts)
      throws IOException {
    this.parts = parts;
    Endpoint endpoint = Endpoint.ofMaster(settings);
    Coordination coordination = parts.register(Coordination.connect(settings));
    if (KerberosSettings.isOn(settings)) {
      ZnodeProtection.protect(coordination);
    }
    Topic topic = parts.register(new Topic(settings));
    TopicOwnership ownership = new TopicOwnership(coordination, topic);
    TopicSetup.prepare(settings, ownership);
    Platform platform = parts.register(platforms.open(coordination));
    Supervisor supervisor =
        new Supervisor(settings, platform.hadoop(), coordination, topic, platform.savers());
    CollectorService collectors = new CollectorService(settings, platform, coordination, topic);
    AccessControl access =
        parts.register(
            new AccessControl(
                settings, installation, endpoint, platform.hadoop(), coordination, this::reader));
    RefusedJvms refused = new RefusedJvms();
    Router router = new Router(refused.noting(access.guard()));
    access.addRoutes(router);
    logs = parts.register(new LogsApi(settings, platform.hadoop(), coordination, topic, router));
    AlertService alerts =
        new AlertService(
            settings,
            installation.conf(),
            coordination,
            logs.cluster(),
            logs.store(),
            logs.reader());
    status =
        new StatusReporter(settings, coordination, topic, logs, supervisor, collectors, alerts);
    programs =
        parts.register(new Programs(settings, installation, coordination, platform.programs()));

    status.addRoutes(router);
    ManagedService savers = new SaverService(settings, coordination, topic, status::health);
    new MonitorRoutes(coordination, List.of(new MasterService(coordination), savers, collectors))
        .addRoutes(router);
    programs.addRoutes(
        router, new UnreachableJobs(platform::report, logs.reader(), access.roles(), refused));
    new LogRoutes(settings, logs.reader(), programs).addRoutes(router);
    new WhyRoutes(logs, platform, programs, access.roles()).addRoutes(router);
    new AgentRoutes(coordination, InstantSource.system()).addRoutes(router);
    new FileRegistryRoutes(coordination, logs.reader(), logs.cluster()).addRoutes(router);
    new AlertRoutes(alerts.ruleFile(), alerts.ledger(), alerts.silences(), logs).addRoutes(router);
    new SchemaRoutes(settings, platform.hadoop()).addRoutes(router);
    new DecoratorRoutes(logs, topic).addRoutes(router);
    new VaultRoutes(logs).addRoutes(router);
    PrometheusMetrics.addRoutes(router, status);
    OpenApi.addRoutes(router);
    new MetricRoutes(logs).addRoutes(router);
    WebUi.addRoutes(router);
    new TopicRoutes(settings, ownership).addRoutes(router);
    new Doctor(settings, coordination, topic, platform, logs, status).addRoutes(router);
    PipelinesApi pipelines =
        new PipelinesApi(settings, coordination, topic, logs.store().storage());
    pipelines.addRoutes(router);
    moreRoutes.accept(router);
    ReadAdmission admission = new ReadAdmission(Runtime.getRuntime().maxMemory());
    ApiServer server =
        parts.register(
            ApiServer.start(endpoint, router, admission, ServiceLogs.threadsOfThisService()));
    url = server.url();

    // Last, so that a master that cannot serve has launched nothing.
    Leadership leadership = parts.register(Leadership.stand(coordination, url.toString()));
    BooleanSupplier leading = leadership::isLeader;
    parts.register(new PartitionAssigner(coordination, leading, () -> topic.state().partitions()));
    parts.register(access.keepAcls(settings, logs.store().storage(), leading));
    parts.register(supervisor).start(leading);
    parts.register(pipelines).start(leading);
    parts.register(alerts.start(leading, url));
    parts.register(collectors).start(leading);
    parts.register(
        new TrimService(settings, ownership, logs.store(), InstantSource.system()).start(leading));
  }

  /** Returns once the API serves. The savers may take longer. */
  public static Master start(
      Settings settings,
      Installation installation,
      Platform.Factory platforms,
      Consumer<Router> moreRoutes)
      throws IOException {
    Closer parts = Closer.create();
    try {
      return new Master(settings, installation, platforms, moreRoutes, parts);
    } catch (IOException | RuntimeException e) {
      try (parts) {
        throw e;
      }
    }
  }

  private LogReader reader() {
    return logs.reader();
  }

  public URI url() {
    return url;
  }

  public StatusReporter status() {
    return status;
  }

  public Programs programs() {
    return programs;
  }

  /** Leaves what runs in YARN running. */
  @Override
  public void close() throws IOException {
    parts.close();
  }
}
