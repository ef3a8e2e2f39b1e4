package io.logloom.alerts.rules;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.testing.FakeTicker;
import io.logloom.client.api.AlertsApi.RuleError;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.search.query.TimeRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RuleSetTest {
  private static final String PULSE =
      """
      applications:
      - name: billing
        alertRules:
        - query: "level:ERROR AND timestamp:[NOW-5MINUTES TO NOW]"
          retryInterval: 15
          resultThreshold: 2
          alertProfiles: [oncall, chat]
        emailProfiles:
        - {name: oncall, addresses: [ops@example.com]}
        slackProfiles:
        - {name: chat, url: "https://hooks.example.com/secret"}
        - {name: oncall, url: "https://hooks.example.com/secret"}
      """;

  private Instant now = Instant.parse("2024-03-01T12:00:00Z");
  private final FakeTicker ticker = new FakeTicker();

  @Test
  void pulsesFileIsReadHoweverItWasSaved() {
    for (byte[] file :
        List.of(
            PULSE.getBytes(UTF_8),
            ("\uFEFF---\n" + PULSE).replace("\n", "\r\n").getBytes(UTF_8),
            PULSE.getBytes(UTF_16))) {
      RuleSet read = RuleSet.parse(file, now);

      assertThat(read.errors()).isEmpty();
      Rule rule = read.rules().get(0);
      assertThat(rule.id()).isEqualTo(parse(PULSE).rules().get(0).id());
      assertThat(rule.describe()).isEqualTo("more than 2 events in 5m");
      assertThat(rule.search(null))
          .isEqualTo("namespace:default AND application:billing AND level:ERROR");
      assertThat(rule.coolDown()).isEqualTo(Duration.ofMinutes(15));
      assertThat(rule.profiles())
          .extracting(profile -> profile.name() + " " + profile.channel())
          .containsExactly("oncall email", "oncall slack", "chat slack");
      assertThat(rule.toString()).doesNotContain("secret");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "billing, default/Billing/run, true",
    "billing, shop/billing/run, false",
    "billing, Default/billing/run, false",
    "*/billing, shop/Billing/run, true",
    "default/billing, default/Billing/run, false",
    "*, shop/billing/run, true"
  })
  void aBareNameIsOfTheDefaultNamespace(String name, String stream, boolean watched) {
    assertThat(Application.parse(name).contains(StreamId.parse(stream))).isEqualTo(watched);
  }

  @Test
  void aBareNameKeepsItsIdAndNeedsTheRightToEveryCaseOfIt() {
    Rule rule = parse(PULSE).rules().get(0);

    assertThat(rule.id()).isEqualTo("billing/172eb7");
    assertThat(rule.scope()).contains(Scope.parse("default"));
    assertThat(parse(PULSE.replace("retryInterval: 15", "groupBy: host")).rules().get(0).scope())
        .as("groups that were stored when it watched every namespace")
        .isEmpty();
  }

  @Test
  void eachMistakeHasItsLineAndCostsOnlyItsOwnRule() {
    RuleSet read =
        parse(
            """
            applications:
            - name: billing
              alertRules:
              - {query: "select 1 from t where a = ?", alertType: sql, alertProfiles: [chat]}
              - {query: "level:(ERROR", alertProfiles: [chat]}
              - {name: typo, query: a, resultTreshold: 5, alertProfiles: [chat]}
              - {query: a, resultThreshold: many, alertProfiles: [chat]}
              - {name: lost, query: a, alertProfiles: [chat, nobody]}
              - {query: a}
              - {name: lost, query: b, alertProfiles: [chat]}
              - {query: "timestamp:[NOW TO NOW-1HOUR]", alertProfiles: [chat]}
              slackProfiles:
              - {name: chat, url: "https://hooks.example.com/secret"}
              - {name: typo, url: "htps://hooks.example.com/secret"}
              - name: bare
                https://hooks.example.com/secret:
              emailProfiles: [{name: mail, addresses: ["a@example.com\\nBcc: b@example.com"]}]
            """);

    assertThat(read.rules()).extracting(Rule::id).containsExactly("billing/typo", "billing/lost");
    assertThat(read.errors())
        .extracting(RuleError::line)
        .containsExactly(4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 17);
    assertThat(read.errors().toString())
        .contains("sql rules are not supported", "did you mean 'resultThreshold'", "'nobody'")
        .doesNotContain("secret");
  }

  @Test
  void aSyntaxErrorDoesNotQuoteItsLine() {
    RuleSet read =
        parse(PULSE.replace("secret\"}\n  - {name: oncall", "secret\"]\n  - {name: oncall"));

    assertThat(read.known()).isFalse();
    assertThat(read.errors()).extracting(RuleError::line).containsExactly(11);
    assertThat(read.errors().toString()).doesNotContain("secret");
  }

  @Test
  void anchorsShareProfilesAndSettings() {
    RuleSet read =
        parse(
            """
            applications:
            - name: shop/*
              webhookProfiles: &hooks [{name: pager, url: "http://127.0.0.1/"}]
              alertRules:
              - &errors {name: errors, query: "level:ERROR", window: 90s, alertProfiles: pager}
            - name: "*"
              webhookProfiles: *hooks
              alertRules:
              - {<<: *errors, resultThreshold: -1, groupBy: host}
            """);

    assertThat(read.errors()).isEmpty();
    assertThat(read.rules())
        .extracting(Rule::describe, rule -> rule.application().contains(StreamId.parse("a/b/c")))
        .containsExactly(
            tuple("any event received in 90s", false),
            tuple("no events received in 90s, by host", true));
  }

  @Test
  void theShippedFileIsEmptyAndItsExampleIsRight() throws IOException {
    String shipped =
        Files.readString(Path.of(System.getProperty("logloom.source.root"), "conf/alerts.yml"));
    RuleSet example =
        parse(shipped.substring(shipped.indexOf("applications:")).replaceAll("(?m)^# ?", ""));

    assertThat(parse(shipped)).isEqualTo(new RuleSet(List.of(), List.of(), true));
    assertThat(example.errors()).isEmpty();
    assertThat(example.rules()).hasSize(3);
  }

  @Test
  void aFilePastTheLimitsIsRefused() {
    assertThat(RuleSet.parse(new byte[RuleSet.MAX_BYTES + 1], now).errors().toString())
        .contains("1 MiB");
    assertThat(parse("[".repeat(100_000)).known()).isFalse();
    assertThat(RuleSet.parse(new byte[] {'a', (byte) 0xe9, 'b'}, now).known()).isFalse();
  }

  @Test
  void windowOfArrivalEndsNowAndKeepsItsStoredDescription() {
    Window window = new Window(TimeRange.ofLast(Duration.ofDays(366)), true);

    assertThat(window.first(5)).isEqualTo(5 - Duration.ofDays(366).toMillis());
    assertThat(window.last(5)).isEqualTo(5);
    assertThat(window.describe()).isEqualTo("received in 366d");
  }

  @Test
  void rulesOutlastAnEditThatBreaksTheFile(@TempDir Path directory) throws IOException {
    RuleFile file = new RuleFile(directory.resolve("alerts.yml"), () -> now, ticker);
    assertThat(file.current().rules()).isEmpty();

    edit(file, PULSE, rules -> rules.rules().size() == 1);
    edit(file, PULSE + "\toops", rules -> rules.errors().size() == 1);
    assertThat(file.current().rules()).hasSize(1);
    edit(file, "", rules -> rules.rules().isEmpty() && rules.errors().isEmpty());
  }

  @Test
  void rulesOutlastAFileThatIsMissingForAWhile(@TempDir Path directory) throws IOException {
    RuleFile file =
        new RuleFile(Files.writeString(directory.resolve("alerts.yml"), PULSE), () -> now, ticker);

    Files.delete(file.path());
    reload(file, rules -> rules.errors().toString().contains("Cannot read the file"));
    assertThat(file.current().rules()).hasSize(1);

    edit(file, PULSE, rules -> rules.rules().size() == 1 && rules.errors().isEmpty());
  }

  @Test
  void rulesAreReloadedAfterTheClockIsSetBack(@TempDir Path directory) throws IOException {
    RuleFile file = new RuleFile(directory.resolve("alerts.yml"), () -> now, ticker);
    now = now.minus(Duration.ofHours(1));
    edit(file, PULSE, rules -> rules.rules().size() == 1);
  }

  @Test
  void settingTheClockCausesNoEarlyReload(@TempDir Path directory) throws IOException {
    RuleFile file = new RuleFile(directory.resolve("alerts.yml"), () -> now, ticker);
    Files.writeString(file.path(), PULSE);
    for (int read = 0; read < 2; read++) {
      now = now.plus(Duration.ofHours(1));
      file.refresh();
    }
    assertThat(file.current().rules()).isEmpty();
  }

  private void edit(RuleFile file, String text, Predicate<RuleSet> loaded) throws IOException {
    Files.writeString(file.path(), text);
    reload(file, loaded);
  }

  /** A change counts when it is read for the second time. */
  private void reload(RuleFile file, Predicate<RuleSet> loaded) {
    for (int read = 0; read < 2; read++) {
      ticker.advance(Duration.ofSeconds(1));
      file.refresh();
    }
    assertThat(file.current()).matches(loaded);
  }

  private RuleSet parse(String yaml) {
    return RuleSet.parse(yaml.getBytes(UTF_8), now);
  }
}
