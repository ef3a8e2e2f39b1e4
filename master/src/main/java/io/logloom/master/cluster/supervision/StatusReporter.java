package io.logloom.master.cluster.supervision;

import io.logloom.alerts.AlertService;
import io.logloom.client.api.PipelineStatus;
import io.logloom.client.api.Status;
import io.logloom.client.api.Status.Health;
import io.logloom.client.api.Status.Partition;
import io.logloom.client.api.Status.Saver;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.master.cluster.pipelines.PipelineMonitor;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.tail.UnsavedRange;
import io.logloom.store.Store;
import io.logloom.store.manifest.Losses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts together what ZooKeeper, Kafka and the supervisor know about the savers. */
public final class StatusReporter {
  /** The agents that have reported lately. */
  public interface AgentList {
    List<Status.Agent> current() throws IOException;
  }

  /** How the harvest stands. */
  public interface HarvestReport {
    Status.Harvest current() throws IOException;
  }

  private final Settings settings;
  private final Coordination coordination;
  private final Topic topic;
  private final ClusterState cluster;
  private final LossReader lossReader;
  private final DocumentMonitor documents;
  private final SupervisionStore supervision;
  private final ServiceDeployment deployment;
  private final CollectorService collectorService;
  private final AlertService alerts;
  private final AgentList agentList;
  private final HarvestReport harvestReport;

  public StatusReporter(
      Settings settings,
      Coordination coordination,
      Topic topic,
      ClusterState cluster,
      Store store,
      ServiceDeployment deployment,
      CollectorService collectorService,
      AlertService alerts,
      AgentList agentList,
      HarvestReport harvestReport) {
    this.settings = settings;
    this.coordination = coordination;
    this.topic = topic;
    this.cluster = cluster;
    this.lossReader = new LossReader(() -> Snapshot.take(cluster, store));
    this.documents = new DocumentMonitor(cluster, store);
    this.supervision = new SupervisionStore(settings, coordination);
    this.deployment = deployment;
    this.collectorService = collectorService;
    this.alerts = alerts;
    this.agentList = agentList;
    this.harvestReport = harvestReport;
  }

  public DocumentMonitor documents() {
    return documents;
  }

  /** Always answers: a service that is down is one of the problems. */
  public Status current() {
    List<String> problems = new ArrayList<>();
    int requested = settings.get(SaverSettings.INSTANCES);
    String application = null;
    List<Saver> savers = List.of();
    List<CollectorDirectory.Entry> collectors = List.of();
    List<Partition> partitions = List.of();
    List<Status.Gap> gaps = new ArrayList<>();
    List<PipelineStatus> pipelines = List.of();
    List<Status.Agent> agents = List.of();
    Status.Harvest harvest = null;
    Health health = Health.NOTOK;
    try {
      problems.addAll(supervision.problems());
      requested = supervision.desired().requested();
      application = deployment.applicationId().orElse(null);
      List<Member> members = new Members(coordination).current();
      savers = savers(members);
      agents = agentList.current();
      problems.addAll(new MemberReports(coordination).problemsOf(members));
      if (savers.size() < requested) {
        problems.add("%d of %d savers are running".formatted(savers.size(), requested));
      }
      collectors = collectorService.live();
      problems.addAll(collectorService.problems(collectors));
      harvest = harvestReport.current();
      problems.addAll(harvest.problems());
      alerts.problem().ifPresent(problems::add);
      Map<Integer, Losses> losses = lossReader.read(problems::add);
      Set<String> acknowledged = cluster.acknowledgedGaps();
      losses.forEach(
          (id, lost) -> lost.gaps().forEach(gap -> gaps.add(describe(id, gap, acknowledged))));
      documents.problems().forEach(text -> problems.add(text + "; run logloom verify --repair"));
      TopicState topic = cluster.topic();
      topic.problem().ifPresent(problems::add);
      health = healthOf(members, topic);
      partitions = partitions(topic, savers, losses);
      PipelineStatus.Overview overview = PipelineMonitor.read(coordination, topic);
      pipelines = overview.pipelines();
      problems.addAll(overview.problems());
      // Its settings can be changed at any time.
      this.topic.check();
    } catch (IOException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
    return new Status(
        health,
        application,
        requested,
        savers,
        collectors.stream().map(StatusReporter::describe).toList(),
        partitions,
        gaps,
        pipelines,
        agents,
        harvest == null || harvest.requested() == 0 ? null : harvest,
        problems);
  }

  private static Status.Gap describe(int partition, Losses.Gap gap, Set<String> acknowledged) {
    String id = gap.id(partition);
    return new Status.Gap(
        id,
        partition,
        IsoTimeWriter.format(gap.from()),
        IsoTimeWriter.format(gap.until()),
        gap.reason(),
        acknowledged.contains(id));
  }

  private static Status.Collector describe(CollectorDirectory.Entry entry) {
    return new Status.Collector(
        entry.url(),
        entry.instance(),
        entry.container(),
        entry.host(),
        entry.pid(),
        entry.syslog(),
        entry.events(),
        entry.refusedRequests(),
        entry.droppedEvents(),
        entry.problems());
  }

  /** Monitors ask often, so this reads neither the store nor any record. */
  public Health health() {
    try {
      return healthOf(new Members(coordination).current(), cluster.topic());
    } catch (IOException e) {
      return Health.NOTOK;
    }
  }

  /** Whether savers or collectors are missing, or the leader is still at work on them. */
  public boolean isLaunching() {
    try {
      List<Member> members = new Members(coordination).current();
      return members.size() < supervision.desired().requested()
          || !hasEveryPartition(members, cluster.topic())
          || !supervision.problems().isEmpty()
          || !collectorService.problemsInYarn(collectorService.live()).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  private boolean hasEveryPartition(List<Member> members, TopicState topic) throws IOException {
    return savers(members).stream().mapToInt(saver -> saver.partitions().size()).sum()
        == topic.partitions();
  }

  private Health healthOf(List<Member> members, TopicState topic) throws IOException {
    return hasEveryPartition(members, topic)
            && topic.unavailable().isEmpty()
            && new MemberReports(coordination).problemsOf(members).isEmpty()
        ? Health.OK
        : Health.NOTOK;
  }

  private List<Saver> savers(List<Member> members) throws IOException {
    Assignment assignment = Assignment.current(coordination);
    return members.stream()
        .map(
            each ->
                new Saver(
                    each.instance(),
                    each.container(),
                    each.host(),
                    each.pid(),
                    assignment.partitionsOf(each)))
        .toList();
  }

  private List<Partition> partitions(
      TopicState topic, List<Saver> savers, Map<Integer, Losses> losses) throws IOException {
    Map<Integer, Integer> owners = new HashMap<>();
    savers.forEach(saver -> saver.partitions().forEach(id -> owners.put(id, saver.instance())));

    Map<Integer, Checkpoint> checkpoints =
        topic.unavailable().isEmpty() ? Map.of() : cluster.checkpoints();
    List<Partition> partitions = new ArrayList<>();
    for (UnsavedRange lag : UnsavedRange.measure(cluster, topic)) {
      int id = partitions.size();
      Losses lost = losses.getOrDefault(id, Losses.NONE);
      partitions.add(
          new Partition(
              id,
              owners.get(id),
              topic.isAvailable(id)
                  ? topic.endOffsets().get(id)
                  : checkpoints.getOrDefault(id, Checkpoint.NONE).offsetIn(topic.id()),
              lag.records(),
              lag.events(),
              lag.age().toMillis() / 1e3,
              lost.droppedEvents(),
              lost.badRecords(),
              lost.lastBadRecord()));
    }
    return partitions;
  }
}
