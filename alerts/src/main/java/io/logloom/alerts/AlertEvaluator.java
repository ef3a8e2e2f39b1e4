package io.logloom.alerts;

import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.notify.NotificationQueue;
import io.logloom.alerts.notify.NotificationSender;
import io.logloom.alerts.rules.Rule;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.record.Attributes;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Evaluates the rules while this master leads. The constructor claims the stored state. After any
 * exception the evaluator must be dropped, and a new one starts from the last commit. Not
 * thread-safe.
 */
final class AlertEvaluator implements AlertListener, Closeable {
  /** Imported events are old, so they never raise alerts. */
  static final Condition LIVE =
      QueryCompiler.parse("NOT fields." + Attributes.IMPORTED + ":true", Instant.EPOCH);

  /** After an outage, publishers need this long to send what they have spooled. */
  static final Duration GRACE = Duration.ofMinutes(1);

  /** A longer gap between two checks counts as an outage. */
  static final Duration OUTAGE = Duration.ofSeconds(20);

  private static final Logger LOG = LoggerFactory.getLogger(AlertEvaluator.class);
  private static final Duration BUSY_COMMIT_INTERVAL = Duration.ofSeconds(2);
  private static final Duration IDLE_COMMIT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration LOSS_SHOWN_FOR = Duration.ofHours(1);
  private static final String UNCHECKED = "Alerts are not being checked. ";

  /** What an evaluator needs. They outlive it. */
  record Dependencies(
      ClusterState cluster,
      Supplier<Map<Integer, PartitionPosition>> saverPositions,
      IntFunction<SourceLookup> storedSources,
      WindowBackfill backfill,
      AlertStateStore stateStore,
      Silences silences,
      NotificationSender sender,
      NotificationComposer composer) {}

  private final Dependencies deps;
  private final NotificationQueue queue;
  private final Map<String, RuleEvaluator.Saved> inherited;
  private @Nullable RuleSet rules;
  private RuleSetEvaluator evaluators = new RuleSetEvaluator(List.of());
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

  AlertEvaluator(Dependencies deps) throws IOException {
    this.deps = deps;
    AlertStateStore.State state = deps.stateStore().claim();
    queue = new NotificationQueue(deps.sender(), state.notifications());
    inherited = state.rules();
    position = state.position();
    checkedAt = state.checkedAt();
  }

  /**
   * Reads new events, and commits if a commit is due. Returns false if Kafka was not polled, so
   * that the caller must pause.
   */
  boolean check(RuleSet current) throws IOException {
    silences = null;
    boolean waited = false;
    try {
      waited = read(current);
      Optional<String> problem = feed == null ? Optional.empty() : feed.problem();
      String partial = problem.map(text -> "Alerts lack some events. " + text).orElse(null);
      urgent |= !Objects.equals(failure, partial);
      failure = partial;
    } catch (IOException e) {
      if (failure == null || !failure.startsWith(UNCHECKED)) {
        LOG.warn("Alerts are not being checked, and keep their state: {}", e.getMessage());
        urgent = true;
      }
      failure = UNCHECKED + e.getMessage();
    }
    urgent |= queue.collect(now());
    Duration interval = counted ? BUSY_COMMIT_INTERVAL : IDLE_COMMIT_INTERVAL;
    if (urgent || (feed != null && now() - committedAt >= interval.toMillis())) {
      commit();
    }
    return waited;
  }

  /** Sends the notifications that the last check committed. */
  void deliver(RuleSet current) {
    queue.dispatch(current, now());
  }

  /** Commits everything, for the next master. */
  void commitFinalState() throws IOException {
    queue.collect(now());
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
      // Fix the position before new rules are backfilled, so that no event falls between the two.
      if (position == null) {
        position = EventFeed.Position.endOf(deps.cluster().topic(), deps.saverPositions().get());
      }
      feed =
          new EventFeed(
              deps.cluster(),
              deps.storedSources(),
              position,
              origin -> evaluators.watches(origin),
              this::lost);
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
    Map<String, RuleEvaluator.Saved> known = savedRules(false);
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
    if (!added.isEmpty() && !backfill(added, now)) {
      added.forEach(evaluator -> evaluator.markIncompleteBefore(now));
      loss =
          "New rules could not read all of their windows, and may count too few until those have passed";
      lossAt = now;
    }
    all.addAll(added);
    evaluators = new RuleSetEvaluator(all);
    rules = current;
    urgent |= !all.isEmpty() || !known.isEmpty();
  }

  private boolean backfill(List<RuleEvaluator> added, long now) {
    try {
      return deps.backfill().backfill(new RuleSetEvaluator(added), now);
    } catch (IOException e) {
      LOG.warn("New alert rules count only from now on: {}", e.getMessage());
      return false;
    }
  }

  private void count(EventBatch batch) {
    evaluators.match(
        batch,
        LIVE.on(batch),
        (evaluator, row) -> {
          counted = true;
          evaluator.offer(batch, row, batch.received.get(row), this);
        });
    evaluators.all().forEach(evaluator -> evaluator.flush(this));
  }

  private void settle(long time, boolean partial) {
    if (partial || (checkedAt != null && time - checkedAt > OUTAGE.toMillis())) {
      trustedFrom = time + GRACE.toMillis();
    }
    urgent |= checkedAt == null;
    checkedAt = time;
    evaluators.all().forEach(evaluator -> evaluator.settle(time, time >= trustedFrom, this));
  }

  private void lost(String what) {
    LOG.warn("Alerts: {}", what);
    loss = what;
    lossAt = now();
    evaluators.all().forEach(evaluator -> evaluator.markIncompleteBefore(lossAt));
  }

  private void commit() throws IOException {
    position = feed != null ? feed.position() : position;
    byte[] encoded = Documents.encode(state(false));
    deps.stateStore()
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
        savedRules(brief),
        brief ? queue.all().stream().map(Notification::withoutSamples).toList() : queue.all());
  }

  private Map<String, RuleEvaluator.Saved> savedRules(boolean brief) {
    if (rules == null) {
      return inherited;
    }
    Map<String, RuleEvaluator.Saved> saved = new LinkedHashMap<>();
    evaluators.all().forEach(evaluator -> saved.put(evaluator.rule().id(), evaluator.save(brief)));
    return saved;
  }

  private long now() {
    return deps.cluster().now();
  }

  @Override
  public long clockAt(long time) {
    return now();
  }

  /** Reads the silences once a check, when first needed, so that a new silence applies at once. */
  @Override
  public boolean isSilenced(Rule rule, @Nullable String group) {
    try {
      silences = silences != null ? silences : deps.silences().inForce(now());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return silences.cover(rule, group);
  }

  @Override
  public void changed(Change change) {
    Notification notification = deps.composer().compose(change);
    LOG.info("Alert {}{}", notification.summary(), change.silenced() ? " (silenced)" : "");
    queue.add(notification);
    urgent = true;
  }
}
