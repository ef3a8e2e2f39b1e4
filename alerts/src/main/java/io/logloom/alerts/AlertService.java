package io.logloom.alerts;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.notify.NotificationSender;
import io.logloom.alerts.rules.RuleFile;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.client.api.AlertsApi.Overview;
import io.logloom.client.api.AlertsApi.Silence;
import io.logloom.coordination.Coordination;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.settings.AlertSettings;
import io.logloom.core.settings.Settings;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.tail.EventFeed;
import io.logloom.store.LatestSources;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds the rules and silences on any master, and evaluates the rules while this one leads. */
public final class AlertService {
  private static final Logger LOG = LoggerFactory.getLogger(AlertService.class);
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);

  private final Settings settings;
  private final AlertStateStore stateStore;
  private final ClusterState cluster;
  private final Store store;
  private final LogReader reader;
  private final RuleFile file;
  private final Silences silences;
  private final CountDownLatch stopping = new CountDownLatch(1);

  public AlertService(
      Settings settings,
      Path conf,
      Coordination coordination,
      ClusterState cluster,
      Store store,
      LogReader reader) {
    this.settings = settings;
    stateStore = new AlertStateStore(coordination);
    this.cluster = cluster;
    this.store = store;
    this.reader = reader;
    file =
        new RuleFile(conf.resolve(settings.get(AlertSettings.FILE)), this::now, cluster.ticker());
    silences =
        new Silences(coordination, settings.get(AlertSettings.SILENCED_FILE).map(conf::resolve));
  }

  /** The offsets from which alerts will continue, or none while there are no rules. */
  public static List<PartitionPosition> positions(Coordination coordination) throws IOException {
    EventFeed.Position position = new AlertStateStore(coordination).read().position();
    return position == null ? List.of() : position.partitions();
  }

  public Instant now() {
    return Instant.ofEpochMilli(cluster.now());
  }

  /** The rules in this master's file. */
  public RuleSet rules() {
    return file.current();
  }

  /** All rules, with the state that the leader last committed. */
  public Overview overview() throws IOException {
    long now = cluster.now();
    return AlertOverview.of(file, stateStore.read(), silences.inForce(now), now);
  }

  /** The pending and the latest finished notifications, oldest first. */
  public List<Notification> notifications() throws IOException {
    return stateStore.read().notifications();
  }

  public List<Silence> silences() throws IOException {
    return silences.inForce(cluster.now()).silences();
  }

  public Silence addSilence(
      String target, @Nullable String group, Duration length, @Nullable String comment)
      throws IOException {
    return silences.add(target, group, length, comment, cluster.now());
  }

  public Optional<Silence> removeSilence(String id) throws IOException {
    return silences.remove(id, cluster.now());
  }

  /**
   * A line for the status. It only counts problems, since they can quote rules that the user may
   * not see.
   */
  public Optional<String> problem() throws IOException {
    int count =
        rules().errors().size()
            + AlertOverview.problems(file, stateStore.read(), cluster.now()).size();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "Alerts have %s; see 'logloom alert list'"
                .formatted(count == 1 ? "a problem" : count + " problems"));
  }

  /**
   * Starts evaluating. Close the result before giving up leadership: that finishes the deliveries
   * in progress and commits their outcome.
   */
  public Closeable start(BooleanSupplier isLeader, URI master) {
    AlertEvaluator.Dependencies deps =
        new AlertEvaluator.Dependencies(
            cluster,
            this::savedPositions,
            new LatestSources(
                    store,
                    cluster::checkpoints,
                    cluster.ticker(),
                    text -> LOG.warn("Alerts: {}", text))
                ::of,
            WindowBackfill.in(reader),
            stateStore,
            silences,
            new NotificationSender(settings, System.getenv()),
            new NotificationComposer(settings.get(AlertSettings.LINK).orElse(master.toString())));
    Thread thread = new Thread(() -> run(deps, isLeader), "alerts");
    thread.setDaemon(true);
    thread.start();
    return () -> {
      stopping.countDown();
      Uninterruptibles.joinUninterruptibly(thread, STOP_TIMEOUT);
    };
  }

  private void run(AlertEvaluator.Dependencies deps, BooleanSupplier isLeader) {
    boolean failing = false;
    do {
      file.refresh();
      try {
        // Without a usable rule file, leave the stored state as it is.
        if (isLeader.getAsBoolean()
            && file.current().known()
            && !stateStore.read().lacksRuleFile(file)) {
          work(deps, isLeader);
        }
        failing = false;
      } catch (IOException | RuntimeException e) {
        if (!failing) {
          LOG.warn("Alerts will go on from their stored state", e);
        }
        failing = true;
      }
    } while (!stopsWithin(failing ? PAUSE_AFTER_FAILURE : PAUSE));
  }

  private void work(AlertEvaluator.Dependencies deps, BooleanSupplier isLeader) throws IOException {
    try (AlertEvaluator evaluator = new AlertEvaluator(deps)) {
      boolean waited;
      do {
        file.refresh();
        RuleSet rules = file.current();
        waited = evaluator.check(rules);
        if (!isLeader.getAsBoolean()) {
          return;
        }
        evaluator.deliver(rules);
      } while (!stopsWithin(waited ? Duration.ZERO : PAUSE));
      deps.sender().finish();
      evaluator.commitFinalState();
    }
  }

  private boolean stopsWithin(Duration time) {
    return Uninterruptibles.awaitUninterruptibly(stopping, time);
  }

  private Map<Integer, PartitionPosition> savedPositions() {
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      return snapshot.manifests().stream()
          .collect(Collectors.toMap(Manifest::partition, Manifest::position));
    } catch (IOException e) {
      // Alerts must work while the store is down.
      return Map.of();
    }
  }
}
