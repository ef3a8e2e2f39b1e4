package io.logloom.it.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** {@code logloom search} in all its forms, over a sandbox. */
final class SearchIT {
  private static final String LOG =
      """
      2026-03-01 10:00:00,000 INFO [main] shop.Till: Sold 3 items
      2026-03-01 10:00:01,000 INFO [main] shop.Till: Sold 12 items
      2026-03-01 10:05:00,000 INFO [main] shop.Till: =1+1
      2026-03-01 10:05:01,000 ERROR [main] shop.Printer: Cannot print receipt 7
      java.io.IOException: no paper
      \tat shop.Printer.print(Printer.java:7)
      2026-03-01 10:05:02,000 INFO [main] shop.Till: Sold 5 items
      """;

  private static RunningSandbox sandbox;
  private static Product logloom;

  @BeforeAll
  static void start() throws IOException {
    sandbox = RunningSandbox.start(Product.newDirectory("search-"));
    logloom = sandbox.logloom();
    send("till", LOG);
    send("exits", "2026-03-01 11:00:00,000 WARN [main] a.B: exit code -104 - killed\n".repeat(101));
    send("other", "2026-03-01 10:05:00,500 INFO [main] other.Thing: In between\n");
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void sumsEventsUp() {
    assertThat(search("sold", "--count").out()).isEqualTo("3\n");
    assertThat(search("--top", "logger").out())
        .containsPattern("logger +4 +80% +0 +shop.Till\nlogger +1 +20% +1 +shop.Printer");
    assertThat(search("--patterns").out())
        .containsPattern("3 +INFO +2026-03-01T10:00:00.000Z +Sold <\\*> items");
    assertThat(search("--new", "--since", "2026-03-01T10:05").out())
        .contains("Cannot print receipt <*>")
        .doesNotContain("Sold");
    assertThat(search("--histogram").out())
        .containsPattern("10:00:00.000Z +2 +0 +0 +#+\n")
        .containsPattern("10:05:00.000Z +3 +0 +1 +#+\n");
  }

  @Test
  void showsAHitAmongTheLinesOfItsOwnFile() {
    assertThat(logloom.succeed("search", "IOException", "-C", 1, "--format", "json").jsonLines())
        .map(event -> event.path("message").asText())
        .containsExactly("=1+1", "Cannot print receipt 7", "Sold 5 items");
  }

  @Test
  void exportsTheSameCsvByCommandAndByDownload() throws IOException {
    String csv = search("*", "--format", "csv").out();

    assertThat(csv).contains("\"'=1+1\"", "\"java.io.IOException: no paper\n\tat shop");
    assertThat(sandbox.fetch("/v3/search?target=default/shop/till&format=csv&download=true"))
        .isEqualTo("\ufeff" + csv);
  }

  @Test
  void explainsAnEmptyResultAndABadQuery() {
    assertThat(search("Exception").err())
        .contains("any text has \"Exception\" as whole words", "'*Exception*'");
    logloom.run("search", "a AND (b").failedWith(2, "near character 8");
    logloom.run("search", "--new").failedWith(2, "'since'");
  }

  @Test
  void readsAQueryAsItWasMeantAndOffersTheOtherReading() throws IOException {
    Outcome negative = logloom.succeed("search", "-104", "-", "level:INFO+", "-host:node7");
    assertThat(negative.out().lines()).hasSize(100).allMatch(line -> line.contains("code -104"));
    assertThat(negative.err()).contains("try: NOT 104 - level:INFO+", "the newest 100");

    Outcome either = search("sold", "or", "receipt", "NOT", "levle:ERROR", "--count");
    assertThat(either.out()).isEqualTo("4\n");
    assertThat(either.err())
        .contains(
            "try: sold \"or\" receipt", "did you mean 'level'? Try: sold or receipt NOT level:");

    // Released clients take any line that is no notice for an event.
    String path = "/v3/search?q=levle:ERROR";
    assertThat(sandbox.fetch(path)).isBlank();
    assertThat(sandbox.fetch(path + "&hints=true")).contains("\"query\":\"level:ERROR\"");
  }

  @Test
  void aMistypedTargetIsAnErrorUnlessItIsFollowed() throws IOException {
    String advice = "did you mean 'default/shop'?";
    try (Command follower = logloom.start("logs", "default/shpo", "--follow")) {
      logloom.run("logs", "default/shpo").failedWith(2, advice);
      logloom.run("search", "--in", "default/Shop", "--count").failedWith(2, advice);
      assertThat(logloom.run("check", "--errors", "1,2", "--in", "default/shpo").out())
          .contains("UNKNOWN", advice);
      assertThat(sandbox.fetch("/v3/search/count?target=default/shop&until=2001-01-01"))
          .contains("{\"count\":0,\"notices\":[]}");
      assertThat(sandbox.fetch("/v3/search/count?target=default/shop/till2"))
          .contains("\"count\":0", "the nearest is 'default/shop/till'");

      Product.eventually().until(() -> follower.errSoFar().contains(advice));
      assertThat(follower.process().isAlive()).isTrue();
    }
  }

  @Test
  void aMistypedScopeChangesNothingUnlessItIsSaidToBeNew() {
    String advice = "did you mean 'default/shop'?";
    logloom.run("vault", "search", "*", "--in", "default/shpo").failedWith(2, advice);
    logloom.run("usage", "default/shpo").failedWith(2, advice);
    logloom.run("delete", "default/shpo", "--yes").failedWith(2, advice);
    logloom.run("retention", "default/shpo", 30).failedWith(2, advice, "--new");

    assertThat(logloom.succeed("retention", "default/shpo", 30, "--new").err()).contains(advice);
    logloom.succeed("retention", "default/shpo", "reset");
  }

  @Test
  void textThatReordersIsSpelledOutWhereverItIsPrinted() throws Exception {
    String odd = "paid\u202e001";
    StreamId stream = new StreamId("odd", odd, "main");
    RecordEncoder encoder = new RecordEncoder(new Source(1, stream));
    encoder.begin(0, System.currentTimeMillis() * 1_000_000, Level.INFO, "a").message(odd).end();
    try (Kafka kafka = Kafka.of(sandbox)) {
      kafka.send(stream, encoder.finish()).get();
    }
    logloom.succeed("flush");
    Outcome json = logloom.succeed("logs", "odd", "--format", "json");

    assertThat(
            List.of(
                json.out(),
                logloom.succeed("usage", "odd").out(),
                logloom.run("logs", "odd/paid001").err(),
                sandbox.fetch("/v3/search?target=odd&format=text")))
        .allSatisfy(shown -> assertThat(shown).contains("paid\\u202e001").doesNotContain(odd));
    assertThat(json.jsonLines().get(0).path("message").asText()).isEqualTo(odd);
  }

  @Test
  void anAlertsBareNameIsOfTheDefaultNamespace() throws IOException {
    Path directory = Product.newDirectory("search-rules-");
    Path log = Files.writeString(directory.resolve("a.log"), "boom\n");
    logloom.succeed("import", log, "--namespace", "team", "--app", "billing");
    Path rules =
        Files.writeString(
            directory.resolve("rules.yml"),
            """
            applications:
            - name: billing
              alertRules: [{name: r, query: boom or bang, alertProfiles: [mail]}]
              emailProfiles: [{name: mail, addresses: [a@example.com]}]
            """);

    assertThat(logloom.succeed("alert", "test", "--file", rules).out())
        .contains("0 events matched");
    assertThat(logloom.succeed("alert", "check", rules).err())
        .contains("means 'default/billing'", "did you mean 'team/billing'?", "try: boom OR bang");
  }

  @Test
  void followsOnlyWhatArrivesAndMatches() throws IOException {
    try (Command follower = logloom.start("search", "receipt", "--follow")) {
      AtomicInteger sent = new AtomicInteger();
      Product.eventually()
          .until(
              () -> {
                send(
                    "live" + sent.incrementAndGet(),
                    "2026-03-02 10:00:00,000 INFO [main] a.B: noise\n2026-03-02 10:00:00,000 INFO [main] a.B: new receipt\n");
                return follower.outSoFar().contains("new receipt");
              });

      assertThat(follower.outSoFar()).doesNotContain("noise", "Cannot print");
    }
  }

  private static Outcome search(Object... arguments) {
    return logloom.succeed("search", "--in", "default/shop/till", List.of(arguments));
  }

  private static void send(String program, String text) throws IOException {
    Path file = Files.writeString(Product.newDirectory("search-log-").resolve("shop.log"), text);
    logloom.succeed("import", file, "--app", "shop", "--program", program);
  }
}
