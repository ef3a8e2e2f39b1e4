package io.logloom.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.notify.NotificationSender;
import io.logloom.alerts.rules.RuleFile;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.settings.Settings;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What alerts promise, with a real ZooKeeper, and a topic and a clock that the test controls. */
final class AlertEvaluatorTest {
  /** The evaluators here have no store from which to backfill. */
  private static final String NO_BACKFILL = "New rules could not read";

  private static final Source BILLING = new Source(1, StreamId.parse("default/billing/nightly"));
  private static final String ERRORS = "query: 'level:ERROR', window: 5m, retryInterval: 15";
  private static final String HEARTBEAT =
      "query: '*', window: 5m, retryInterval: 60, resultThreshold: -1";
  private static final long MINUTE = 60_000;

  private static TestZooKeeper zooKeeper;

  private final MemoryTopic topic = new MemoryTopic();
  private final Map<String, String> settings = new HashMap<>();
  private final AlertStateStore stateStore = new AlertStateStore(zooKeeper.coordination());
  private final Silences silences = new Silences(zooKeeper.coordination(), Optional.empty());
  private RuleSet rules;
  private AlertEvaluator evaluator;
  private long number;

  @BeforeAll
  static void startZooKeeper() throws Exception {
    zooKeeper = TestZooKeeper.start();
  }

  @AfterAll
  static void stopZooKeeper() throws IOException {
    zooKeeper.close();
  }

  @BeforeEach
  void forget() throws IOException {
    zooKeeper
        .coordination()
        .call(zk -> zk.delete().quietly().deletingChildrenIfNeeded().forPath("/alerts"));
  }

  @Test
  void theOutOfRangeRuleFiresFor120And7ButNotFor75OrOldEvents() throws IOException {
    begin(
        "query: 'timestamp:[NOW-10MINUTES TO NOW] AND metric:[101 TO *] OR metric: [0 TO 49]',"
            + " retryInterval: 1, notifyOnRecovery: false");
    log(BILLING.with("metric", "75"), 0);
    log(BILLING.with("metric", "7"), 11 * MINUTE);
    log(BILLING.with("metric", "120"), 11 * MINUTE);
    log(new Source(2, StreamId.parse("shop/billing/nightly")).with("metric", "7"), 0);
    pass(MINUTE);
    assertThat(notified()).isEmpty();

    log(BILLING.with("metric", "120"), 0);
    pass(20 * MINUTE);
    log(BILLING.with("metric", "7"), 0);
    pass(20 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1", "FIRING 1");
  }

  @Test
  void lateEarlyAndResentEventsCountOnceAndImportsNever() throws IOException {
    begin(
        "query: 'level:ERROR timestamp:[NOW-10MINUTES TO NOW]', resultThreshold: 11, retryInterval: 1");
    byte[] late = log(BILLING, 9 * MINUTE);
    for (int i = 0; i < 10; i++) {
      log(BILLING, -60 * MINUTE);
      topic.append(late);
      log(BILLING.with("logloom.imported", "true"), 0);
    }
    pass(0);
    takeOver();
    topic.append(late);
    pass(1_000);
    assertThat(notified()).isEmpty();

    log(BILLING, 0);
    pass(30 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 12", "RECOVERED 11");
  }

  @Test
  void aWindowOfArrivalTakesEventsHoweverLate() throws IOException {
    begin(ERRORS);
    log(BILLING, 600 * MINUTE);
    pass(0);

    assertThat(notified()).containsExactly("FIRING 1");
  }

  @Test
  void aCoolDownDelaysANotificationButDoesNotLoseIt() throws IOException {
    begin(ERRORS);
    log(BILLING, 0);
    pass(7 * MINUTE);
    log(BILLING, 0);
    pass(7 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1", "RECOVERED 0");

    pass(60 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1", "RECOVERED 0", "FIRING 1", "RECOVERED 0");
  }

  @Test
  void groupsFireAndRecoverByThemselvesUpToALimit() throws IOException {
    begin(ERRORS + ", groupBy: hostname, resultThreshold: 1");
    for (String host : List.of("a", "b", "a")) {
      log(BILLING.with(Attributes.HOST, host), 0);
    }
    pass(MINUTE);
    IntStream.range(0, 200).forEach(i -> log(BILLING.with(Attributes.HOST, "h" + i), 0));
    pass(270_000);

    assertThat(notified()).containsExactly("FIRING 2 a", "FIRING 102 (others)", "RECOVERED 0 a");
  }

  @Test
  void aSilenceSuppressesNotificationsOnlyUntilItExpires() throws IOException {
    begin(ERRORS);
    silences.add("billing", null, Duration.ofMinutes(2), null, topic.now);
    log(BILLING, 0);
    pass(MINUTE);
    assertThat(notified()).containsExactly("FIRING 1 silenced");
    assertThat(stateStore.read().notifications().get(0).deliveries()).isEmpty();

    pass(2 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1 silenced", "FIRING 1");
  }

  @Test
  void lagDoesNotCountAsAbsence() throws IOException {
    log(BILLING, 0);
    begin(HEARTBEAT);
    topic.stalled = true;
    for (int i = 0; i < 20; i++) {
      log(BILLING, 0);
      pass(MINUTE);
    }
    topic.stalled = false;
    pass(3 * MINUTE);
    assertThat(notified()).isEmpty();

    pass(2 * MINUTE);
    log(BILLING, 0);
    pass(0);
    assertThat(notified()).containsExactly("FIRING 0", "RECOVERED 1");
  }

  @Test
  void anOutageKeepsTheStateUntilSpoolsHaveBeenSent() throws IOException {
    begin(ERRORS, HEARTBEAT);
    log(BILLING, 0);
    pass(MINUTE);
    topic.down = true;
    pass(10 * MINUTE);
    assertThat(stateStore.read().problems())
        .satisfiesExactly(
            outage -> assertThat(outage).contains("Kafka is down"),
            backfill -> assertThat(backfill).startsWith(NO_BACKFILL));

    topic.down = false;
    pass(MINUTE / 2);
    log(BILLING, 5 * MINUTE);
    pass(2 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1");
    assertThat(stateStore.read().problems()).singleElement().asString().startsWith(NO_BACKFILL);
  }

  @Test
  void hoursOfBacklogMakeOneNotification() throws IOException {
    begin("query: 'level:ERROR AND timestamp:[NOW-1MINUTE TO NOW]', retryInterval: 1");
    for (int i = 0; i < 20; i++) {
      log(BILLING, 0);
      topic.now += 10 * MINUTE;
    }
    takeOver();
    pass(0);

    assertThat(notified()).containsExactly("FIRING 1");
  }

  @Test
  void aTopicThatWasCreatedAnewIsReadFromItsStart() throws IOException {
    IntStream.range(0, 5).forEach(i -> log(BILLING, 0));
    begin(ERRORS);
    topic.createAnew();
    log(BILLING, 0);
    pass(MINUTE);

    assertThat(notified()).containsExactly("FIRING 1");
  }

  @Test
  void eventsAtOffsetsThatAreGivenOutAgainCountAlsoAfterAChangeOfMaster() throws IOException {
    begin(ERRORS + ", resultThreshold: 8");
    IntStream.range(0, 5).forEach(i -> log(BILLING, 0));
    pass(MINUTE);
    topic.electUncleanly(2);
    IntStream.range(0, 4).forEach(i -> log(BILLING, 0));
    takeOver();
    pass(MINUTE);

    assertThat(notified()).containsExactly("FIRING 9");
    assertThat(stateStore.read().problems()).anyMatch(problem -> problem.contains("from offset 2"));
  }

  @Test
  void aPartitionWithoutALeaderIsNamedStopsNoOtherAndIsNotSilence() throws IOException {
    topic.secondIsLeaderless = true;
    begin(ERRORS, HEARTBEAT);
    log(BILLING, 0);
    pass(7 * MINUTE);
    assertThat(notified()).containsExactly("FIRING 1");
    assertThat(stateStore.read().problems())
        .anyMatch(text -> text.endsWith("leader for partition 1"));

    topic.secondIsLeaderless = false;
    pass(2 * MINUTE);
    assertThat(notified()).containsExactlyInAnyOrder("FIRING 1", "RECOVERED 0", "FIRING 0");
    assertThat(stateStore.read().problems()).noneMatch(problem -> problem.contains("leader"));
  }

  @Test
  void crashesDoNotChangeTheNotifications() throws IOException {
    List<String> undisturbed = play(false);
    forget();

    assertThat(play(true)).isEqualTo(undisturbed).hasSizeGreaterThan(20);
  }

  private List<String> play(boolean crashing) throws IOException {
    Random events = new Random(7);
    Random crashes = new Random(8);
    begin("query: '*', window: 1m, retryInterval: 2, resultThreshold: 2, groupBy: host");
    for (int step = 0; step < 400; step++) {
      if (events.nextInt(5) < 3) {
        log(BILLING.with(Attributes.HOST, "h" + events.nextInt(2)), 0);
      }
      topic.now += 1_000;
      evaluator.check(rules);
      if (crashing && crashes.nextInt(3) == 0) {
        takeOver();
      }
      topic.now += 9_000;
      evaluator.check(rules);
    }
    return notified();
  }

  @Test
  void aFormerLeaderCommitsNothingAndTheNextSendsWhatItLeft() throws Exception {
    GreenMail smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
    smtp.start();
    try {
      settings.put("alerts.smtp.server", "127.0.0.1");
      settings.put("alerts.smtp.port", "" + smtp.getSmtp().getPort());
      begin(ERRORS);
      log(BILLING, 0);
      pass(0);
      AlertEvaluator former = evaluator;

      takeOver();
      assertThatIOException().isThrownBy(former::commitFinalState);
      evaluateUntil(() -> stateStore.read().notifications().get(0).details() == null);
      takeOver();
      pass(MINUTE);

      assertThat(stateStore.read().notifications())
          .flatExtracting(Notification::deliveries)
          .extracting(Notification.Delivery::state)
          .containsExactly(Notification.State.SENT);
      assertThat(smtp.getReceivedMessages()).hasSize(1);
    } finally {
      smtp.stop();
    }
  }

  @Test
  void aProfileThatFailsIsAProblemUntilItIsRemoved() throws IOException {
    begin(ERRORS);
    log(BILLING, 0);
    evaluateUntil(
        () ->
            AlertOverview.problems(rules, stateStore.read(), topic.now)
                .toString()
                .contains("Cannot notify"));

    assertThat(
            AlertOverview.problems(RuleSet.parse(new byte[0], now()), stateStore.read(), topic.now))
        .noneMatch(problem -> problem.contains("Cannot notify"));
  }

  @Test
  void samplesGiveWayWhenTheStateOutgrowsAZnode() throws IOException {
    begin(
        IntStream.range(0, 4)
            .mapToObj(i -> ERRORS + ", groupBy: host, name: r" + i + ", resultThreshold: 9")
            .toArray(String[]::new));
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      RecordEncoder encoder = new RecordEncoder(BILLING.with(Attributes.HOST, "h" + i % 100));
      String noise = new String(random.ints(1_500, 0x4e00, 0x9000).toArray(), 0, 1_500);
      encoder.begin(number++, topic.now * 1_000_000, Level.ERROR, "test").message(noise).end();
      topic.append(encoder.finish());
    }
    pass(MINUTE);

    assertThat(stateStore.read().rules().get("billing/r0").alarms())
        .hasSize(100)
        .allMatch(state -> state.samples().isEmpty() && state.untoldEvents() == 3);
  }

  @Test
  void aMasterThatLacksTheFileMustNotEndTheRules(@TempDir Path conf) throws IOException {
    Path path = conf.resolve("alerts.yml");
    assertThat(stateStore.read().lacksRuleFile(ruleFile(path))).isFalse();
    begin(ERRORS);

    assertThat(AlertOverview.problems(ruleFile(path), stateStore.read(), topic.now))
        .singleElement()
        .asString()
        .contains("this master has no readable " + path);
    assertThat(stateStore.read().lacksRuleFile(ruleFile(Files.writeString(path, "a: [")))).isTrue();
    assertThat(stateStore.read().lacksRuleFile(ruleFile(Files.writeString(path, "")))).isFalse();
  }

  private void begin(String... ruleTexts) throws IOException {
    String yaml =
        """
        applications:
        - name: billing
          emailProfiles: [{name: oncall, addresses: [ops@example.com]}]
          alertRules:
        """
            + Arrays.stream(ruleTexts)
                .map(rule -> "  - {alertProfiles: [oncall], " + rule + "}\n")
                .collect(Collectors.joining());
    rules = RuleSet.parse(yaml.getBytes(UTF_8), now());
    assertThat(rules.errors()).isEmpty();
    takeOver();
    pass(0);
  }

  /** A new master takes over from one that crashed. There is no store, so backfills fail. */
  private void takeOver() throws IOException {
    evaluator =
        new AlertEvaluator(
            new AlertEvaluator.Dependencies(
                topic,
                Map::of,
                partition -> SourceLookup.NONE,
                (evaluators, now) -> false,
                new AlertStateStore(zooKeeper.coordination()),
                silences,
                new NotificationSender(Settings.of(settings), Map.of()),
                new NotificationComposer("http://logs.example.com")));
  }

  private RuleFile ruleFile(Path path) {
    return new RuleFile(path, this::now, topic.ticker());
  }

  private Instant now() {
    return Instant.ofEpochMilli(topic.now);
  }

  private void pass(long millis) throws IOException {
    evaluator.check(rules);
    for (long end = topic.now + millis; topic.now < end; ) {
      topic.now = Math.min(end, topic.now + 15_000);
      evaluator.check(rules);
    }
  }

  private byte[] log(Source source, long ageMillis) {
    RecordEncoder encoder = new RecordEncoder(source);
    encoder
        .begin(number++, (topic.now - ageMillis) * 1_000_000, Level.ERROR, "test")
        .message("boom")
        .end();
    byte[] record = encoder.finish();
    topic.append(record);
    return record;
  }

  private List<String> notified() throws IOException {
    return stateStore.read().notifications().stream()
        .map(
            notified ->
                "%s %d %s%s"
                    .formatted(
                        notified.kind(),
                        notified.count(),
                        Objects.toString(notified.group(), ""),
                        notified.silenced() ? "silenced" : "")
                    .strip())
        .toList();
  }

  private void evaluateUntil(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              evaluator.check(rules);
              evaluator.deliver(rules);
              return condition.call();
            });
  }
}
