package io.logloom.it.alerts;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.logloom.core.Json;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Webhooks;
import io.logloom.it.jobs.RunContract;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.TriggeredErrorLogger;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Alerts from a program's logger to a real mail server and a webhook. */
@Tag("slow")
final class AlertsIT {
  private static final String PASSWORD = "m4il-passw0rd";
  private static final Path DIRECTORY = Product.newDirectory("alerts-");
  private static final StringBuilder RULES = new StringBuilder("applications:\n");

  private static GreenMail smtp;
  private static Webhooks hooks;
  private static RunningSandbox sandbox;

  @BeforeAll
  static void start() throws IOException {
    smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
    smtp.start();
    smtp.setUser("logloom@example.com", PASSWORD);
    hooks = new Webhooks();
    RULES.append(application("busy", "query: boom, window: 1h, resultThreshold: 100000"));
    startSandbox();
  }

  private static void startSandbox() {
    sandbox =
        RunningSandbox.start(
            Product.packaged().with("SMTP_PASSWORD", PASSWORD),
            DIRECTORY,
            "--set=alerts.smtp.server=127.0.0.1",
            "--set=alerts.smtp.port=" + smtp.getSmtp().getPort(),
            "--set=alerts.smtp.user=logloom@example.com");
  }

  @AfterAll
  static void stop() {
    if (sandbox != null) {
      sandbox.close();
    }
    hooks.close();
    smtp.stop();
  }

  @Test
  void aProgramsErrorReachesMailSlackAndAWebhookOnceWithinFiveSeconds() throws Exception {
    install(
        "test", "query: 'timestamp:[NOW-10MINUTES TO NOW] AND level: ERROR', retryInterval: 1s");
    Path trigger = Product.newDirectory("trigger-").resolve("go");
    sandbox
        .logloom()
        .succeed(
            RunContract.run("bill", Programs.jar(Map.of()), TriggeredErrorLogger.class),
            "--",
            trigger);
    eventually().until(() -> sandbox.messages("default/test/bill").contains("ready"));

    Files.createFile(trigger);
    awaitDelivered("test", 1);

    JsonNode posted = hooks.posts("test").get(0).body();
    Instant logged = Instant.parse(posted.at("/samples/0/timestamp").asText());
    Instant mailed =
        smtp.getManagers().getImapHostManager().getAllMessages().stream()
            .filter(stored -> isFor("test", stored.getMimeMessage()))
            .findFirst()
            .orElseThrow()
            .getReceivedDate()
            .toInstant();
    assertThat(List.of(mailed, hooks.posts("test").get(0).at()))
        .allMatch(logged.plusSeconds(5)::isAfter);
    assertThat(posted.path("kind").asText()).isEqualTo("firing");
    assertThat(mails("test").get(0).getSubject()).startsWith("Logloom alert triggered for 'test'");
    assertThat(mails("test").get(0).getContent().toString())
        .contains(
            "Cannot bill Zoë <!channel>", "The ledger is locked", posted.path("link").asText());
    assertThat(hooks.posts("test-slack").get(0).body().path("text").asText())
        .contains("Zoë &lt;!channel&gt;")
        .doesNotContain("<");
    assertThat(
            sandbox.fetch("/v3/search?" + URI.create(posted.path("link").asText()).getRawQuery()))
        .contains(posted.at("/samples/0/id").asText());

    awaitAnotherCheck();
    assertThat(List.of(mails("test"), hooks.posts("test"), hooks.posts("test-slack")))
        .allMatch(received -> received.size() == 1);
  }

  @Test
  void aNotificationIsRetriedThroughAKilledMasterAndNoSecretIsShown() throws Exception {
    hooks.answer("flaky", 503);
    hooks.answer("flaky-slack", 404);
    install("flaky", "query: boom, window: 1h");
    log("flaky", Map.of(), 0);
    eventually().until(() -> states("flaky").equals(List.of("sent", "failed", "pending")));
    eventually().until(() -> hooks.posts("flaky").size() >= 2);
    Outcome list = sandbox.logloom().succeed("alert", "list");
    assertThat(list.out()).containsPattern("flaky/rule +firing +1 ");
    assertThat(list.err()).contains("status 503", "status 404");
    assertThat(sandbox.status().path("problems").toString())
        .contains("Alerts have")
        .doesNotContain("flaky");

    sandbox.command().process().destroyForcibly();
    sandbox.command().await();
    sandbox.close();
    hooks.answer("flaky", 200);
    startSandbox();
    awaitDelivered("flaky", 1);
    awaitAnotherCheck();

    assertThat(hooks.posts("flaky")).filteredOn(post -> post.status() == 200).hasSize(1);
    assertThat(hooks.posts("flaky").stream().map(post -> post.body().path("id")).distinct())
        .hasSize(1);
    assertThat(List.of(mails("flaky"), hooks.posts("flaky-slack")))
        .allMatch(got -> got.size() == 1);
    assertThat(
            Stream.of(
                sandbox.fetch("/v3/alerts"),
                sandbox.fetch("/v3/alerts/notifications"),
                sandbox.logs("system").toString()))
        .noneMatch(text -> text.contains(Webhooks.SECRET) || text.contains(PASSWORD));
  }

  @Test
  void aNewRuleSeesItsWindowRecoversAndKeepsTextOutOfHeaders() throws Exception {
    String customer = "a\r\nBcc: eve@example.com =?utf-8?q?x?=";
    log("groups", Map.of("customer", customer), 0);
    log("groups", Map.of("customer", "imported", "logloom.imported", "true"), 0);
    install("groups", "query: boom, window: 1h, groupBy: customer");
    awaitDelivered("groups", 1);
    MimeMessage mail = mails("groups").get(0);
    assertThat(mail.getSubject()).contains("customer a  Bcc: eve@example.com = ?utf-8?q?x?=");
    assertThat(mail.getHeader("Bcc")).isNull();

    Path old = Files.writeString(DIRECTORY.resolve("old.log"), "boom\n");
    sandbox.logloom().succeed("import", old, "--app", "groups");
    install("brief", "query: boom, window: 2s");
    log("brief", Map.of(), 0);
    awaitDelivered("brief", 2);
    assertThat(hooks.posts("brief"))
        .extracting(post -> post.body().path("kind").asText())
        .containsExactly("firing", "recovered");
    assertThat(hooks.posts("groups")).hasSize(1);
  }

  @Test
  void aSilenceHoldsBackANotificationUntilItIsEnded() throws Exception {
    install("hushed", "query: boom, window: 1h");
    Product logloom = sandbox.logloom();
    logloom.run("alert", "silence", "hushd").failedWith(2, "no rule or application 'hushd'");
    logloom.run("alert", "silence", "hushed", "--for", "soon").failedWith(2, "'soon'");
    String id =
        logloom
            .succeed("alert", "silence", "hushed/rule", "--comment", "upgrade")
            .find("(?<=unsilence )\\w+");

    log("hushed", Map.of(), 0);
    eventually().until(() -> notifications("hushed").size() == 1);
    assertThat(logloom.succeed("alert", "history").out())
        .containsPattern("hushed/rule is firing.* silenced");
    assertThat(logloom.succeed("alert", "list").out()).contains("firing, silenced", "upgrade");
    assertThat(hooks.posts("hushed")).isEmpty();

    logloom.succeed("alert", "unsilence", id);
    awaitDelivered("hushed", 2);
    assertThat(hooks.posts("hushed")).hasSize(1);
  }

  @Test
  void aFileIsCheckedAndTriedOnThePastWithoutBeingInstalled() throws Exception {
    for (int minutes : new int[] {180, 179, 178, 90, 60, 59, 58, 57}) {
      log("past", Map.of(), Duration.ofMinutes(minutes).toMillis());
    }
    Path file = DIRECTORY.resolve("draft.yml");
    Files.writeString(
        file,
        "applications:\n"
            + application("past", "query: boom bang, window: 5m, resultThreshold: 2")
            + "  - {query: select 1, alertType: sql, alertProfiles: [all]}\n");

    Outcome check = sandbox.logloom().run("alert", "check", file);
    check.failedWith(2, "1 mistake");
    assertThat(check.err()).contains("draft.yml:8: Bad 'alertType': sql rules are not supported");
    assertThat(check.out()).contains("namespace:default AND application:past AND (boom OR bang)");

    JsonNode tried =
        sandbox
            .logloom()
            .run("alert", "test", "--file", file, "--format", "json")
            .incomplete("rules with mistakes were not tested")
            .jsonLines()
            .get(0);
    assertThat(tried.at("/rules/0/matches").asInt()).isEqualTo(8);
    assertThat(tried.at("/rules/0/changes"))
        .extracting(
            change ->
                change.path("kind").asText()
                    + " "
                    + Duration.between(Instant.parse(change.path("time").asText()), Instant.now())
                        .plusSeconds(2)
                        .toMinutes())
        .containsExactly("firing 178", "recovered 175", "firing 58", "recovered 54");
    assertThat(hooks.posts("past")).isEmpty();
  }

  private static String application(String name, String rule) {
    return """
        - name: %s
          emailProfiles: [{name: all, addresses: [%1$s@example.com]}]
          slackProfiles: [{name: all, url: "%s"}]
          webhookProfiles: [{name: all, url: "%s"}]
          alertRules:
          - {name: rule, alertProfiles: [all], %s}
        """
        .formatted(name, hooks.url(name + "-slack"), hooks.url(name), rule);
  }

  private static void install(String name, String rule) throws IOException {
    Files.writeString(DIRECTORY.resolve("alerts.yml"), RULES.append(application(name, rule)));
    eventually().until(() -> get("/v3/alerts").findValuesAsText("id").contains(name + "/rule"));
    String now = Instant.now().toString();
    eventually()
        .until(
            () -> {
              // While no rule matches anything, the time of the last check is shown 10 s late.
              log("busy", Map.of(), 0);
              return checkedAfter(now);
            });
  }

  private static void awaitAnotherCheck() {
    String now = Instant.now().toString();
    eventually().until(() -> checkedAfter(now));
  }

  private static boolean checkedAfter(String time) throws IOException {
    return get("/v3/alerts").path("checkedAt").asText().compareTo(time) > 0;
  }

  private static void awaitDelivered(String application, int count) {
    eventually()
        .until(
            () ->
                notifications(application).size() >= count
                    && !states(application).contains("pending"));
  }

  private static void log(String application, Map<String, String> fields, long ageMillis)
      throws Exception {
    StreamId stream = new StreamId("default", application, "main");
    Source source = new Source(ThreadLocalRandom.current().nextLong(), stream);
    for (Map.Entry<String, String> field : fields.entrySet()) {
      source = source.with(field.getKey(), field.getValue());
    }
    RecordEncoder encoder = new RecordEncoder(source);
    encoder
        .begin(0, (System.currentTimeMillis() - ageMillis) * 1_000_000, Level.ERROR, "test")
        .message("boom")
        .end();
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka.send(stream, encoder.finish()).get();
    }
  }

  private static List<JsonNode> notifications(String application) throws IOException {
    return get("/v3/alerts/notifications")
        .path("notifications")
        .valueStream()
        .filter(notification -> notification.path("application").asText().equals(application))
        .toList();
  }

  private static List<String> states(String application) throws IOException {
    List<String> states = new ArrayList<>();
    notifications(application).forEach(one -> states.addAll(one.findValuesAsText("state")));
    return states;
  }

  private static List<MimeMessage> mails(String application) {
    return Stream.of(smtp.getReceivedMessages()).filter(mail -> isFor(application, mail)).toList();
  }

  private static boolean isFor(String application, MimeMessage mail) {
    try {
      return mail.getHeader("To", ",").equals(application + "@example.com");
    } catch (MessagingException e) {
      throw new AssertionError(e);
    }
  }

  private static JsonNode get(String path) throws IOException {
    return Json.MAPPER.readTree(sandbox.fetch(path));
  }
}
