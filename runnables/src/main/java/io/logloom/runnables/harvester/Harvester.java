package io.logloom.runnables.harvester;

import com.google.common.base.Ticker;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Quotas;
import io.logloom.coordination.RetentionRules;
import io.logloom.coordination.Role;
import io.logloom.core.PeriodicTask;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.Settings;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.http.access.PlacementRule;
import io.logloom.http.access.Roles;
import io.logloom.kafka.KafkaTransport;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.QuotaLevel;
import io.logloom.runnables.service.Service;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A harvester. It outlasts failures of Kafka, ZooKeeper and HDFS, and reports them. */
public final class Harvester implements Service {
  private static final Logger LOG = LoggerFactory.getLogger(Harvester.class);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);

  private final Settings settings;
  private final Member member;
  private final Configuration hadoop;

  /** Completed by {@link #stop}, or with what has ended a worker. */
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final Map<HarvestWorker, String> failures = new ConcurrentHashMap<>();
  private long beat;

  /** {@code hadoop} describes the cluster that YARN's logs and the store are in. */
  public Harvester(Settings settings, Member member, Configuration hadoop) {
    this.settings = settings;
    this.member = member;
    this.hadoop = hadoop;
  }

  /** Does not wait for the tasks under way: the next harvester does them again. */
  @Override
  public void run() throws IOException, InterruptedException {
    try (Coordination session = Coordination.connect(settings);
        ReleasedNumbers released = new ReleasedNumbers(settings, hadoop, session);
        Closeable membership = new Members(session.of(Role.HARVESTER)).join(member)) {
      HarvestWorker.Context context = contextIn(session, released);
      List<HarvestWorker> workers =
          Stream.generate(() -> new HarvestWorker(context)).limit(TaskClaimer.THREADS).toList();
      workers.forEach(this::start);
      MemberReports reports = new MemberReports(session.of(Role.HARVESTER));
      try (PeriodicTask heartbeat =
          new PeriodicTask("report to ZooKeeper", () -> report(reports, workers))) {
        heartbeat.every(MemberReports.INTERVAL);
        ended.get();
      }
      context.claimer().releaseAll();
    } catch (ExecutionException e) {
      throw new IllegalStateException("A thread of the harvester has died", e);
    }
  }

  private HarvestWorker.Context contextIn(Coordination session, ReleasedNumbers released)
      throws IOException {
    Ticker ticker = Ticker.systemTicker();
    HarvestQueue queue = new HarvestQueue(session);
    PlacementRule rule =
        new PlacementRule(
            new Roles(session, Roles.mappingOf(hadoop)), settings.get(AccessSettings.ENABLED));
    PublisherSettings kafka = new PublisherSettings(settings.toMap());
    InstantSource clock = InstantSource.system();
    Quotas quotas = new Quotas(session);
    Function<String, QuotaLevel> levels =
        namespace -> quotas.recent().levelOf(namespace, clock.millis());
    return new HarvestWorker.Context(
        queue,
        new TaskClaimer(queue, new Members(session.of(Role.HARVESTER)), member, ticker),
        new TaskPlacer.Factory(
            rule, new RetentionRules(session, settings)::current, released, clock),
        () ->
            new RecordSender(new KafkaTransport(kafka), kafka.partitionKey(), ticker::read)
                .under(new QuotaFilter(levels, ticker::read)),
        hadoop,
        UserGroupInformation.getCurrentUser().getShortUserName(),
        ticker,
        ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
  }

  private void start(HarvestWorker worker) {
    Thread thread = new Thread(() -> work(worker), "harvest");
    thread.setUncaughtExceptionHandler((dead, cause) -> ended.completeExceptionally(cause));
    thread.setDaemon(true);
    thread.start();
  }

  private void work(HarvestWorker worker) {
    try (worker) {
      while (!ended.isDone()) {
        Thread.sleep(step(worker).toMillis());
      }
    } catch (InterruptedException e) {
      ended.completeExceptionally(e);
    }
  }

  /** Returns how long to pause. */
  private Duration step(HarvestWorker worker) {
    try {
      boolean worked = worker.step();
      failures.remove(worker);
      return worked ? Duration.ZERO : TaskClaimer.REFRESH;
    } catch (IOException e) {
      String failure = String.valueOf(e.getMessage());
      if (!ended.isDone() && !failures.containsValue(failure)) {
        LOG.warn("Cannot harvest, and will keep trying", e);
      }
      failures.put(worker, failure);
      return PAUSE_AFTER_FAILURE;
    }
  }

  /** Falls silent while a worker hangs, so that the master replaces this harvester. */
  private void report(MemberReports reports, List<HarvestWorker> workers) throws IOException {
    if (workers.stream().noneMatch(HarvestWorker::hangs)) {
      List<String> problems = failures.values().stream().distinct().toList();
      reports.publish(member, new MemberReports.Report(beat++, 0, problems));
    }
  }

  @Override
  public void stop() {
    ended.complete(true);
  }
}
