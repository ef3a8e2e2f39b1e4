package io.logloom.master;

import io.logloom.alerts.AlertService;
import io.logloom.coordination.AcknowledgedGaps;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.http.Router;
import io.logloom.master.api.alerts.AlertRoutes;
import io.logloom.master.api.cluster.PipelineRoutes;
import io.logloom.master.api.cluster.TopicRoutes;
import io.logloom.master.api.files.FileRegistryRoutes;
import io.logloom.master.api.health.Doctor;
import io.logloom.master.api.health.HealthRoutes;
import io.logloom.master.api.jobs.BackfillRoutes;
import io.logloom.master.api.jobs.JobReadRoutes;
import io.logloom.master.api.jobs.JobRoutes;
import io.logloom.master.api.jobs.PlacementRoutes;
import io.logloom.master.api.logs.AggregateRoutes;
import io.logloom.master.api.logs.GapRoutes;
import io.logloom.master.api.logs.ReadRoutes;
import io.logloom.master.api.logs.RetentionRoutes;
import io.logloom.master.api.logs.ScopeLookup;
import io.logloom.master.api.logs.StoreRoutes;
import io.logloom.master.api.openapi.OpenApi;
import io.logloom.master.api.programs.LevelRoutes;
import io.logloom.master.api.programs.PreferenceRoutes;
import io.logloom.master.api.programs.PublisherRoutes;
import io.logloom.master.api.programs.RefusedJvms;
import io.logloom.master.api.programs.RunRoutes;
import io.logloom.master.api.programs.UnreachableJobs;
import io.logloom.master.api.redaction.DecoratorRoutes;
import io.logloom.master.api.redaction.VaultRoutes;
import io.logloom.master.api.tables.SchemaRoutes;
import io.logloom.master.cdap.CdapProgramRoutes;
import io.logloom.master.cdap.MonitorRoutes;
import io.logloom.master.cdap.logs.LogRoutes;
import io.logloom.master.cdap.metrics.MetricRoutes;
import io.logloom.master.cluster.programs.Preferences;
import io.logloom.master.cluster.supervision.ManagedService;
import io.logloom.master.cluster.supervision.MasterService;
import io.logloom.master.cluster.supervision.SaverService;
import io.logloom.master.jobs.harvest.Backfills;
import io.logloom.master.quota.QuotaRoutes;
import io.logloom.master.ui.WebUi;
import io.logloom.master.why.WhyRoutes;
import io.logloom.runnables.program.Runs;
import io.logloom.search.LogReader;
import io.logloom.search.VaultReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.vault.ChainStore;
import java.io.IOException;
import java.util.List;

/** Gives each handler the parts that it needs, and adds its routes to one router. */
final class MasterRoutes {
  private final MasterParts parts;
  private final RefusedJvms refusedJvms = new RefusedJvms();
  private final Router router;
  private final ScopeLookup scopes;

  private MasterRoutes(MasterParts parts) {
    this.parts = parts;
    this.router = new Router(refusedJvms.noting(parts.access.guard()));
    this.scopes =
        new ScopeLookup(
            parts.cluster, parts.store, parts.tail, new Runs(parts.coordination), parts.jobs);
  }

  static Router of(MasterParts parts) throws IOException {
    MasterRoutes routes = new MasterRoutes(parts);
    parts.access.addRoutes(routes.router);
    routes.addReading();
    routes.addJobs();
    routes.addStore();
    routes.addCluster();
    routes.addPrograms();
    routes.addCdap();
    OpenApi.addRoutes(routes.router);
    WebUi.addRoutes(routes.router);
    return routes.router;
  }

  private void addReading() {
    LogReader reader = parts.reader;
    AlertService alerts = parts.alerts;
    ChainStore chains = parts.rules.chains();
    new ReadRoutes(reader, scopes, parts.clock).addRoutes(router);
    new AggregateRoutes(reader, scopes, parts.jobs, parts.clock).addRoutes(router);
    new WhyRoutes(
            reader,
            chains,
            parts.platform.applications(),
            parts.jobs,
            parts.runs,
            parts.access.roles(),
            parts.clock)
        .addRoutes(router);
    new AlertRoutes(alerts, reader, scopes).addRoutes(router);
    VaultReader originals = new VaultReader(parts.cluster, parts.vault, parts.readMemory);
    new VaultRoutes(parts.vault, originals, chains, scopes, parts.clock).addRoutes(router);
  }

  private void addJobs() {
    new JobRoutes(parts.jobs, parts.reader, parts.clock).addRoutes(router);
    new JobReadRoutes(parts.jobs, parts.reader, parts.readMemory, parts.clock).addRoutes(router);
    new BackfillRoutes(
            new Backfills(parts.coordination), parts.harvesting.harvesters(), parts.clock)
        .addRoutes(router);
    new PlacementRoutes(parts.jobs.placer()).addRoutes(router);
  }

  private void addStore() {
    Store store = parts.store;
    ClusterState cluster = parts.cluster;
    Coordination coordination = parts.coordination;
    RetentionRules retention = parts.rules.retention();
    new StoreRoutes(store, StorePolicy.of(parts.settings), cluster, coordination, retention)
        .addRoutes(router);
    new GapRoutes(store, cluster, new AcknowledgedGaps(coordination)).addRoutes(router);
    new RetentionRoutes(
            store, cluster, parts.reader, scopes, retention, parts.ownership, parts.clock)
        .addRoutes(router);
    new QuotaRoutes(parts.quotas, parts.quotaMeter, parts.reader, parts.clock).addRoutes(router);
    new DecoratorRoutes(parts.rules.chains(), cluster, store, parts.topic).addRoutes(router);
    new SchemaRoutes(parts.settings, parts.platform.hadoop()).addRoutes(router);
    new FileRegistryRoutes(coordination, parts.reader, cluster).addRoutes(router);
  }

  private void addCluster() {
    Doctor doctor =
        new Doctor(
            parts.settings,
            parts.ownership,
            parts.platform,
            parts.cluster,
            parts.store,
            parts.reader,
            parts.consumers,
            parts.status,
            parts.harvesting,
            parts.clock);
    new HealthRoutes(parts.status, doctor).addRoutes(router);
    new TopicRoutes(parts.settings, parts.ownership).addRoutes(router);
    new PipelineRoutes(parts.coordination, parts.topic, parts.pipelines).addRoutes(router);
    parts.agents.addRoutes(router);
  }

  private void addPrograms() {
    Coordination coordination = parts.coordination;
    UnreachableJobs unreachable =
        new UnreachableJobs(
            parts.platform.applications()::find, parts.reader, parts.access.roles(), refusedJvms);
    new PublisherRoutes(parts.settings, new CollectorDirectory(coordination)).addRoutes(router);
    new RunRoutes(parts.programs, parts.runs).addRoutes(router);
    new PreferenceRoutes(new Preferences(coordination)).addRoutes(router);
    new LevelRoutes(coordination, parts.runs, unreachable, parts.jobs, parts.clock)
        .addRoutes(router);
  }

  private void addCdap() throws IOException {
    Coordination coordination = parts.coordination;
    ManagedService savers =
        new SaverService(parts.settings, coordination, parts.topic, parts.status::health);
    new MonitorRoutes(
            coordination,
            List.of(
                new MasterService(coordination),
                savers,
                parts.collectors,
                parts.harvesting.harvesters()),
            parts.clock)
        .addRoutes(router);
    new CdapProgramRoutes(coordination, parts.runs, parts.clock).addRoutes(router);
    new LogRoutes(parts.settings, parts.reader, parts.runs, parts.clock).addRoutes(router);
    new MetricRoutes(parts.cluster, parts.store, parts.tail, parts.clock).addRoutes(router);
  }
}
