package io.logloom.coordination.levels;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Quotas;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows some {@link DesiredLevels}, on a thread and a ZooKeeper session of its own. While
 * ZooKeeper is away, the levels last read go on holding, and expiring.
 */
public final class LevelWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LevelWatch.class);
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration FIRST_READ_PATIENCE = Duration.ofSeconds(10);

  private final Settings settings;
  private final DesiredLevels desired;
  private final Map<String, Threshold> atLaunch;
  private final InstantSource clock;
  private final Consumer<Map<String, String>> logging;
  private final Thread thread = new Thread(this::run, "logloom-levels");
  private final CountDownLatch firstAttempt = new CountDownLatch(1);
  private final Semaphore reasonsToRead = new Semaphore(1);
  private final Watcher watcher = event -> reasonsToRead.release();
  private volatile boolean closed;

  private @Nullable Coordination coordination;
  private LevelChanges changes = LevelChanges.NONE;
  private @Nullable String quotaNamespace;
  private Quotas.Table quotas = Quotas.Table.EMPTY;
  private Map<String, String> applied = Map.of();
  private boolean stale;
  private boolean failing;

  /** {@code logging} is given all the levels by their loggers, whenever they differ. */
  public LevelWatch(
      Settings settings,
      DesiredLevels desired,
      Map<String, Threshold> atLaunch,
      InstantSource clock,
      Consumer<Map<String, String>> logging) {
    this.settings = settings;
    this.desired = desired;
    this.atLaunch = atLaunch;
    this.clock = clock;
    this.logging = logging;
  }

  /** Before the start: adds what this namespace takes under its quota to the levels. */
  public void followQuotaOf(String namespace) {
    quotaNamespace = namespace;
  }

  /** Returns once the current levels hold, or only those of the launch if ZooKeeper is slow. */
  public LevelWatch start() {
    apply();
    thread.setDaemon(true);
    // The caller's may be a program's, in which ZooKeeper would not find its own classes.
    thread.setContextClassLoader(LevelWatch.class.getClassLoader());
    thread.start();
    if (!Uninterruptibles.awaitUninterruptibly(firstAttempt, FIRST_READ_PATIENCE)) {
      LOG.warn("ZooKeeper is slow; going on without the log levels that it may hold");
    }
    return this;
  }

  private void run() {
    try {
      while (!closed) {
        stale |= reasonsToRead.tryAcquire(TICK.toMillis(), TimeUnit.MILLISECONDS);
        if (stale) {
          read();
        }
        apply();
        firstAttempt.countDown();
      }
    } catch (InterruptedException closing) {
      LOG.trace("No longer following {}", desired.path());
    } finally {
      if (coordination != null) {
        coordination.close();
      }
    }
  }

  private void read() {
    try {
      if (coordination == null) {
        coordination = Coordination.connect(settings);
      }
      // Waiting for a connection would hold up an expiry.
      if (coordination.client().getZookeeperClient().isConnected()) {
        // The watcher also hears of a lost connection or session.
        coordination.call(zk -> zk.checkExists().usingWatcher(watcher).forPath(desired.path()));
        changes = desired.read(coordination);
        if (quotaNamespace != null) {
          coordination.call(zk -> zk.checkExists().usingWatcher(watcher).forPath(Quotas.PATH));
          quotas = new Quotas(coordination).read();
        }
        stale = false;
        failing = false;
      }
    } catch (IOException | RuntimeException e) {
      if (!failing && !closed) {
        LOG.warn("Cannot read the log levels, and will keep trying: {}", e.getMessage());
      }
      failing = true;
    }
  }

  private void apply() {
    Map<String, String> ofLoggers = new TreeMap<>();
    atLaunch.forEach((logger, level) -> ofLoggers.put(logger, level.name()));
    changes.at(clock.millis()).forEach((logger, set) -> ofLoggers.put(logger, set.level().name()));
    Map<String, String> levels =
        quotaNamespace == null
            ? ofLoggers
            : quotas.addTo(ofLoggers, quotaNamespace, clock.millis());
    if (!levels.equals(applied)) {
      applied = levels;
      logging.accept(levels);
      LOG.debug("The log levels are now {}", levels);
    }
  }

  /** Leaves the levels as they are. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
