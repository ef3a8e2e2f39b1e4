package io.logloom.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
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
