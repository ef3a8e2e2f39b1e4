package io.logloom.it.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/**
 * A browser, and a sandbox with the {@link ShopLogs}'s logs. Every test has to keep a clean
 * console.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithBrowser {
  static final int WIDTH = 1440;
  static final int HEIGHT = 860;

  private final Closer started = Closer.create();

  Browser browser;
  RunningSandbox sandbox;
  Kafka kafka;

  @BeforeAll
  void start() throws IOException {
    browser = new Browser();
    started.register(browser::close);
    sandbox = RunningSandbox.start(Product.newDirectory("ui-"));
    started.register(sandbox::close);
    kafka = Kafka.of(sandbox);
    started.register(kafka::close);
    ShopLogs.publish(kafka);
  }

  @BeforeEach
  void resetWindow() {
    browser.resize(WIDTH, HEIGHT);
  }

  @AfterEach
  void pagesStayedQuietAndAtHome() {
    browser.script("localStorage.clear()");
    assertThat(browser.requestsFrom(sandbox.url()))
        .isNotEmpty()
        .allSatisfy(url -> assertThat(url).startsWith(sandbox.url() + "/"));
    // Chromium notes each request that the master refuses, which some tests bring about.
    assertThat(browser.consoleErrors())
        .filteredOn(error -> !error.matches(".*/v3/.* status of 40[04] .*"))
        .isEmpty();
  }

  @AfterAll
  void stop() throws IOException {
    started.close();
  }

  void open(String path) {
    browser.open(sandbox.url() + path);
  }

  /** What the API counts, for comparing with what a page shows. */
  long count(String parameters) throws IOException {
    return Outcome.parseLines(sandbox.fetch("/v3/search/count?" + parameters))
        .get(0)
        .path("count")
        .asLong();
  }

  static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
