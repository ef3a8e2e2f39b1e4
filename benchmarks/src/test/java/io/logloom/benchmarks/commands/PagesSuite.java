package io.logloom.benchmarks.commands;

import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.ui.Browser;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The search page in headless Chromium, by the browser's clock from the start of navigation. */
public final class PagesSuite implements Suite {
  private static final Duration FAR = Duration.ofMillis(40);

  /** Resolves with both times, once the page has painted and has a row of events. */
  private static final String STOPWATCH =
      """
      window.timings = Promise.all([
        new Promise((painted) =>
          new PerformanceObserver((list) =>
            list.getEntriesByName("first-contentful-paint").forEach((paint) => painted(paint.startTime)),
          ).observe({ type: "paint", buffered: true })),
        new Promise((listed) =>
          new MutationObserver(
            () => document.querySelector(".rows .event-row") && listed(performance.now()),
          ).observe(document, { childList: true, subtree: true })),
      ]);
      """;

  @Override
  public void run(SuiteContext context) throws Exception {
    ResultTable table = context.list("The search page");
    if (!Timing.isInstalled("chromedriver")) {
      table.skip("the pages", "Chromium's driver is not installed").print();
      return;
    }
    try (RunningSandbox sandbox = SealedCorpus.start(context);
        Browser browser = new Browser()) {
      browser.resize(1440, 860);
      browser.devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", STOPWATCH));
      String newest = sandbox.url() + "/?target=benchmark&since=all";
      String word = newest + "&q=" + Corpus.RARE_WORD;
      String far = ", %d ms away".formatted(FAR.toMillis());
      table
          .row("First visit", () -> visit(browser, newest, true, Duration.ZERO))
          .row("Next visit", () -> visit(browser, newest, false, Duration.ZERO))
          .row("Next visit, with a rare word", () -> visit(browser, word, false, Duration.ZERO))
          .row("First visit" + far, () -> visit(browser, newest, true, FAR))
          .row("Next visit" + far, () -> visit(browser, newest, false, FAR))
          .print();
    }
  }

  private static List<Measurement> visit(
      Browser browser, String url, boolean first, Duration latency) {
    browser.open("about:blank");
    if (first) {
      browser.devTools("Network.clearBrowserCache", Map.of());
    }
    browser.devTools(
        "Network.emulateNetworkConditions",
        Map.of(
            "offline",
            false,
            "latency",
            latency.toMillis(),
            "downloadThroughput",
            -1,
            "uploadThroughput",
            -1));
    browser.open(url);
    List<?> millis = (List<?>) browser.script("return timings");
    // The chart and the fields come later, and must not slow the next visit.
    browser.expectNo("[aria-busy=true]");
    return List.of(
        Measurement.cost("first paint, ms", ((Number) millis.get(0)).doubleValue()),
        Measurement.cost("first rows, ms", ((Number) millis.get(1)).doubleValue()));
  }
}
