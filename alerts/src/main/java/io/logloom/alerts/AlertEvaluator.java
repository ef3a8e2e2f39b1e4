package io.logloom.alerts;

import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.notify.NotificationQueue;
import io.logloom.alerts.notify.NotificationSender;
import io.logloom.alerts.rules.Rule;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.query.Condition;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.tail.EventFeed;
import io.logloom.store.storage.Documents;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One master's time in charge of the alerts, from claiming the ledger on. After any exception it is
 * over, and the next begins from what was committed. For one thread.
 */
final class AlertEvaluator implements AlertListener, Closeable {
  /** The events that may raise alerts. */
  static final Condition LIVE =
      QueryCompiler.parse("NOT fields.logloom.imported:true", Instant.EPOCH);

  /** After an outage, publishers need this long to send what they have spooled. */
  static final Duration GRACE = Duration.ofMinutes(1);

  /** A longer pause between two checks was an outage. */
  static final Duration OUTAGE = Duration.ofSeconds(20);

  private static final Logger LOG = LoggerFactory.getLogger(AlertEvaluator.class);
  private static final Duration BUSY_COMMIT_INTERVAL = Duration.ofSeconds(2);
  private static final Duration IDLE_COMMIT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration LOSS_SHOWN_FOR = Duration.ofHours(1);
  private static final String UNCHECKED = "Alerts are not being checked. ";

  /** Tells where the savers stand in each partition, as far as that can be found out. */
  interface Saved {
    Map<Integer, PartitionPosition> positions();
  }

  /** What a shift works with. */
  record Tools(
      ClusterState cluster,
      Saved saved,
      WindowBackfill past,
      AlertStateStore ledger,
      Silences silences,
      NotificationSender courier,
      NotificationComposer announcer) {}

  private final Tools tools;
  private final NotificationQueue outbox;
  private final Map<String, RuleEvaluator.Saved> inherited;
  private @Nullable RuleSet rules;
  private RuleSetEvaluator watches = new RuleSetEvaluator(List.of());
  private @Nullable EventFeed feed;
  private EventFeed.@Nullable Position position;
  private Silences.@Nullable InForce silences;
  private @Nullable Long checkedAt;
  private @Nullable String failure;
  private @Nullable String loss;
  private long lossAt;
  private long trustedFrom;
  private long committedAt;
  private boolean counted;
  private boolean urgent;

  AlertEvaluator(Tools tools) throws IOException {
    this.tools = tools;
    AlertStateStore.State state = tools.ledger().claim();
    outbox = new NotificationQueue(tools.courier(), state.notifications());
    inherited = state.rules();
    position = state.position();
    checkedAt = state.checkedAt();
  }

  /** Reads what has arrived, and commits if that is due. False if there was nothing to wait for. */
  boolean check(RuleSet current) throws IOException {
    silences = null;
    boolean waited = false;
    try {
      waited = read(current);
      String partial =
          feed == null
              ? null
              : feed.problem().map(problem -> "Alerts lack some events. " + problem).orElse(null);
      urgent |= !Objects.equals(failure, partial);
      failure = partial;
    } catch (IOException e) {
      if (failure == null || !failure.startsWith(UNCHECKED)) {
        LOG.warn("Alerts are not being checked, and keep their state: {}", e.getMessage());
        urgent = true;
      }
      failure = UNCHECKED + e.getMessage();
    }
    urgent |= outbox.collect(now());
    Duration interval = counted ? BUSY_COMMIT_INTERVAL : IDLE_COMMIT_INTERVAL;
    if (urgent || (feed != null && now() - committedAt >= interval.toMillis())) {
      commit();
    }
    return waited;
  }

  /** Sends what the last check has committed. */
  void deliver(RuleSet current) {
    outbox.dispatch(current, now());
  }

  /** Commits everything, for the next master. */
  void handOver() throws IOException {
    outbox.collect(now());
    commit();
  }

  @Override
  public void close() throws IOException {
    if (feed != null) {
      feed.close();
      feed = null;
    }
  }

  private boolean read(RuleSet current) throws IOException {
    if (current.rules().isEmpty()) {
      close();
      position = null;
      checkedAt = null;
    } else if (feed == null) {
      // Before new rules read the past, so that no event falls between the two.
      position =
          position != null
              ? position
              : EventFeed.Position.endOf(tools.cluster().topic(), tools.saved().positions());
      feed =
          new EventFeed(tools.cluster(), position, origin -> watches.concern(origin), this::lost);
    }
    if (!current.equals(rules)) {
      adopt(current);
    }
    if (feed == null) {
      return false;
    }
    OptionalLong reached = feed.poll(this::count);
    if (reached.isPresent()) {
      settle(reached.getAsLong(), feed.problem().isPresent());
    }
    return true;
  }

  private void adopt(RuleSet current) {
    long now = now();
    Map<String, RuleEvaluator.Saved> known = savedWatches(false);
    List<RuleEvaluator> all = new ArrayList<>();
    List<RuleEvaluator> added = new ArrayList<>();
    for (Rule rule : current.rules()) {
      RuleEvaluator.Saved saved = known.get(rule.id());
      if (saved != null && saved.counts().equals(rule.whatItCounts())) {
        all.add(new RuleEvaluator(rule, saved));
      } else {
        added.add(new RuleEvaluator(rule, rule.window().first(now)));
      }
    }
    if (!added.isEmpty() && !recall(added, now)) {
      added.forEach(watch -> watch.knowsOnlySince(now));
      loss =
          "New rules could not read all of their windows, and may count too few until those have passed";
      lossAt = now;
    }
    all.addAll(added);
    watches = new RuleSetEvaluator(all);
    rules = current;
    urgent |= !all.isEmpty() || !known.isEmpty();
  }

  private boolean recall(List<RuleEvaluator> added, long now) {
    try {
      return tools.past().recall(new RuleSetEvaluator(added), now);
    } catch (IOException e) {
      LOG.warn("New alert rules count only from now on: {}", e.getMessage());
      return false;
    }
  }

  private void count(EventBatch batch) {
    watches.match(
        batch,
        LIVE.on(batch),
        (watch, row) -> {
          counted = true;
          watch.offer(batch, row, batch.received.get(row), this);
        });
    watches.all().forEach(watch -> watch.flush(this));
  }

  private void settle(long time, boolean partial) {
    if (partial || (checkedAt != null && time - checkedAt > OUTAGE.toMillis())) {
      trustedFrom = time + GRACE.toMillis();
    }
    urgent |= checkedAt == null;
    checkedAt = time;
    watches.all().forEach(watch -> watch.settle(time, time >= trustedFrom, this));
  }

  private void lost(String what) {
    LOG.warn("Alerts: {}", what);
    loss = what;
    lossAt = now();
    watches.all().forEach(watch -> watch.knowsOnlySince(lossAt));
  }

  private void commit() throws IOException {
    position = feed != null ? feed.position() : position;
    byte[] encoded = Documents.encode(state(false));
    tools
        .ledger()
        .commit(
            encoded.length <= AlertStateStore.MAX_BYTES ? encoded : Documents.encode(state(true)));
    committedAt = now();
    counted = false;
    urgent = false;
  }

  private AlertStateStore.State state(boolean brief) {
    String recentLoss = now() - lossAt < LOSS_SHOWN_FOR.toMillis() ? loss : null;
    return new AlertStateStore.State(
        position,
        checkedAt,
        Stream.concat(Stream.ofNullable(failure), Stream.ofNullable(recentLoss)).toList(),
        savedWatches(brief),
        brief ? outbox.all().stream().map(Notification::withoutSamples).toList() : outbox.all());
  }

  private Map<String, RuleEvaluator.Saved> savedWatches(boolean brief) {
    if (rules == null) {
      return inherited;
    }
    Map<String, RuleEvaluator.Saved> saved = new LinkedHashMap<>();
    watches.all().forEach(watch -> saved.put(watch.rule().id(), watch.save(brief)));
    return saved;
  }

  private long now() {
    return tools.cluster().now();
  }

  @Override
  public long clockAt(long time) {
    return now();
  }

  /** Reads the silences when a check first needs them, so that a new one holds at once. */
  @Override
  public boolean isSilenced(Rule rule, @Nullable String group) {
    try {
      silences = silences != null ? silences : tools.silences().inForce(now());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return silences.cover(rule, group);
  }

  @Override
  public void tell(Change change) {
    Notification notification = tools.announcer().announce(change);
    LOG.info("Alert {}{}", notification.summary(), change.silenced() ? " (silenced)" : "");
    outbox.add(notification);
    urgent = true;
  }
}
