package io.logloom.master;

import com.google.common.io.Closer;
import io.logloom.alerts.AlertService;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Quotas;
import io.logloom.coordination.TopicOwnership;
import io.logloom.coordination.ZnodeProtection;
import io.logloom.core.PeriodicTask;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Endpoint;
import io.logloom.http.access.PlacementRule;
import io.logloom.master.api.files.AgentRoutes;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.YarnApplications;
import io.logloom.master.cluster.pipelines.PipelineDeployer;
import io.logloom.master.cluster.programs.Programs;
import io.logloom.master.cluster.programs.RunHistory;
import io.logloom.master.cluster.supervision.CollectorService;
import io.logloom.master.cluster.supervision.HarvesterService;
import io.logloom.master.cluster.supervision.StatusReporter;
import io.logloom.master.cluster.topic.TopicConsumers;
import io.logloom.master.cluster.topic.TopicSetup;
import io.logloom.master.jobs.JobCatalog;
import io.logloom.master.jobs.JobEvents;
import io.logloom.master.jobs.JobPlacer;
import io.logloom.master.jobs.JobPoller;
import io.logloom.master.jobs.JobRecorder;
import io.logloom.master.jobs.JobResolver;
import io.logloom.master.jobs.Jobs;
import io.logloom.master.jobs.LaunchedJobs;
import io.logloom.master.jobs.harvest.HarvestStart;
import io.logloom.master.jobs.harvest.Harvesting;
import io.logloom.master.quota.QuotaMeter;
import io.logloom.master.security.access.AccessControl;
import io.logloom.master.security.access.RunTokens;
import io.logloom.runnables.pipeline.config.PipelineRepository;
import io.logloom.runnables.program.Runs;
import io.logloom.search.LogReader;
import io.logloom.search.StoredJobs;
import io.logloom.search.plan.LiveClusterState;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.tail.SharedTail;
import io.logloom.search.tail.TailLimits;
import io.logloom.store.Store;
import io.logloom.store.vault.LiveRules;
import io.logloom.store.vault.Vault;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Opens what a master consists of, in order. Nothing here serves requests or launches containers.
 * Only the wiring sees this class: a handler gets the parts that it uses by its constructor.
 */
final class MasterParts {
  final InstantSource clock = InstantSource.system();
  final Settings settings;
  final Endpoint endpoint;
  final Coordination coordination;
  final Topic topic;
  final TopicOwnership ownership;
  final Platform platform;

  final Store store;
  final Vault vault;
  final LiveRules rules;
  final LiveClusterState cluster;
  final ReadMemory readMemory = ReadMemory.ofHeap();
  final SharedTail tail;
  final LogReader reader;

  final Quotas quotas;
  final QuotaMeter quotaMeter;
  final AccessControl access;
  final AlertService alerts;
  final TopicConsumers consumers;
  final CollectorService collectors;
  final AgentRoutes agents;
  final StatusReporter status;
  final RunHistory runs;
  final Programs programs;
  final PipelineDeployer pipelines;
  final Jobs jobs;
  final Harvesting harvesting;

  /** Registers with {@code closer} whatever has to be closed, also if it then fails. */
  MasterParts(
      Settings settings, Installation installation, Platform.Factory platforms, Closer closer)
      throws IOException {
    this.settings = settings;
    endpoint = Endpoint.ofMaster(settings);
    coordination = closer.register(Coordination.connect(settings));
    if (KerberosSettings.isOn(settings)) {
      ZnodeProtection.protect(coordination);
    }
    topic = closer.register(new Topic(settings));
    ownership = new TopicOwnership(coordination, topic);
    TopicSetup.prepare(settings, ownership);
    platform = closer.register(platforms.open(coordination));
    Configuration hadoop = platform.hadoop();
    access =
        closer.register(
            new AccessControl(
                settings, installation, endpoint, hadoop, coordination, this::reader));

    store = closer.register(Store.open(settings, hadoop));
    vault = closer.register(Vault.open(settings, hadoop));
    rules = new LiveRules(settings, hadoop, coordination, vault);
    cluster = closer.register(new LiveClusterState(settings, coordination, topic, rules));
    tail = openTail(closer);
    reader = new LogReader(cluster, store, readMemory, tail);

    quotas = new Quotas(coordination);
    quotaMeter = new QuotaMeter(quotas, cluster, store);
    alerts = new AlertService(settings, installation.conf(), coordination, cluster, store, reader);
    consumers = new TopicConsumers(coordination, store);
    collectors = new CollectorService(settings, coordination, platform.collectors().isPresent());
    agents = new AgentRoutes(coordination, clock);
    status =
        new StatusReporter(
            settings,
            coordination,
            topic,
            cluster,
            store,
            platform.savers(),
            collectors,
            alerts,
            agents::current,
            () -> harvesting().status());
    runs = new RunHistory(new Runs(coordination), platform.programs(), Programs.RUNS_KEPT);
    Optional<Programs.TokenIssuer> runTokens =
        settings.get(AccessSettings.ENABLED)
            ? Optional.of(closer.register(new RunTokens(coordination, runs, clock)))
            : Optional.empty();
    programs =
        new Programs(
            settings, installation, coordination, platform.programs(), runs, runTokens, clock);
    pipelines =
        new PipelineDeployer(
            settings, coordination, new PipelineRepository(store.storage()), clock);
    HarvesterService harvesters =
        new HarvesterService(settings, coordination, platform.harvesters().isPresent());
    HarvestStart harvestStart = new HarvestStart(coordination, harvesters::requested, clock);
    jobs = openJobs(harvestStart);
    harvesting =
        new Harvesting(
            coordination,
            harvesters,
            harvestStart,
            jobs,
            hadoop,
            platform.applications(),
            rules.retention()::current,
            clock);
  }

  private SharedTail openTail(Closer closer) {
    ScratchDirectory.deleteAbandoned(ScratchDirectory.TEMPORARY);
    SharedTail opened =
        closer.register(new SharedTail(cluster, store, readMemory, TailLimits.ofHeap()));
    closer.register(
        new PeriodicTask("drop the unused tail", opened::dropIfUnused)
            .every(SharedTail.CLEANUP_INTERVAL));
    return opened;
  }

  private Jobs openJobs(HarvestStart harvestStart) throws IOException {
    JobCatalog catalog =
        new JobCatalog(
            store.storage(),
            rules.retention()::current,
            harvestStart::includes,
            JobCatalog.JOBS_IN_HEAP,
            clock);
    YarnApplications yarn = platform.applications();
    LaunchedJobs launched =
        new LaunchedJobs(
            UserGroupInformation.getCurrentUser().getShortUserName(),
            settings.get(ClusterSettings.ROOT_NAMESPACE),
            runs::runOf);
    PlacementRule rule = new PlacementRule(access.roles(), settings.get(AccessSettings.ENABLED));
    JobRecorder recorder =
        new JobRecorder(
            catalog, yarn, launched, rule, () -> rules.chains().current().latest(), clock);
    StoredJobs ownerless = new StoredJobs(cluster, store, JobPlacer.OWNERLESS::contains);
    // In doubt a sender looks, which costs it only a request for each file.
    Predicate<String> mayBeStored = id -> ownerless.has(id, Duration.ofSeconds(2)).orElse(true);
    JobResolver resolver = new JobResolver(catalog, access.roles());
    return new Jobs(
        catalog,
        recorder,
        new JobPoller(yarn, catalog, recorder, clock),
        new JobPlacer(
            catalog, recorder, rule, () -> topic.state().partitions(), mayBeStored, clock),
        resolver,
        new JobEvents(catalog, resolver, rule));
  }

  private Harvesting harvesting() {
    return harvesting;
  }

  private LogReader reader() {
    return reader;
  }
}
