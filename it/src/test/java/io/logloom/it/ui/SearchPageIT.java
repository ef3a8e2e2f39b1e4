package io.logloom.it.ui;

import static io.logloom.it.ui.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Level;
import io.logloom.record.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Tag("slow")
class SearchPageIT extends WithBrowser {
  private static final String SHOP = "target=default/shop&since=1h";
  private static final String QUERY = "input[name=q]";
  private static final String ROWS = ".rows .event-row";
  private static final String MESSAGES = ROWS + " .message";
  private static final String TOTAL = ".total strong";

  @Test
  void searchCountsHighlightsAndFoldsTraces() throws IOException {
    open("/?" + SHOP);
    browser.fill(QUERY, "SocketTimeoutException", Keys.ENTER);
    expectTotal(count(SHOP + "&q=SocketTimeoutException"));
    browser.expect(ROWS + " mark", "SocketTimeoutException");
    assertThat(browser.texts(ROWS + " .level")).containsOnly("ERROR");

    browser.click(ROWS);
    browser.expect(".details", ShopLogs.CAUSE, "Payments.java:88", "3 more frames");
    assertThat(browser.texts(".details").get(0)).doesNotContain("FutureTask");
    browser.click(".details details summary");
    browser.expect(".details", "FutureTask");
  }

  @Test
  void itLooksRightInBothThemesAndInANarrowWindow() throws IOException {
    browser.resize(1_640, 860);
    open("/?target=default/shop&q=paid+OR+shelf");
    browser.click(ROWS + "[data-level=ERROR]");
    browser.expect(".fields", "checkout");
    browser.photograph("search");
    String light = browser.find("body").getCssValue("background-color");
    browser.click("[aria-label='Switch between light and dark']");
    browser.resize(WIDTH, HEIGHT);
    open("/?q=bank");
    browser.click(ROWS);
    browser.photograph("search-dark");
    assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);

    browser.resize(400, 800);
    browser.click("[aria-label='Close the event']");
    browser.photograph("search-narrow");
    assertThat(browser.script("return document.querySelector('main').scrollWidth")).isEqualTo(400L);
  }

  @Test
  void misdatedEventsAreFlaggedAndListedAtTheirReceipt() throws IOException {
    Source source = EventSource.source("clocks", "shop", "till", "node3");
    try (EventSource writer = new EventSource(kafka, source)) {
      for (int minutes = 14; minutes > 0; minutes--) {
        writer.event(now() - minutes * 60_000L, Level.INFO, "Till", "Order paid").end();
      }
      long in2099 = Instant.parse("2099-01-01T00:00:00Z").toEpochMilli();
      writer.event(in2099, Level.INFO, "Till", "Clock is ahead").end();
      writer.event(0, Level.INFO, "Till", "Clock is unset").end();
      writer.event(now() + 60_000, Level.INFO, "Till", "Closing").end();
    }
    open("/?target=clocks");
    expectTotal(17);
    browser.expect(".volume header", "10 seconds a bar");
    browser.expect(ROWS + " .claimed", "claims time 2099-01-01T00:00:00.000Z", "claims time 0");
    assertThat(browser.texts(MESSAGES).get(0)).isEqualTo("Closing");
    browser.click(ROWS + ":has(.claimed)");
    browser.expect(".details .summary", "claims");
    browser.photograph("search-misdated");

    assertThat(sandbox.logloom().succeed("logs", "clocks", "--tail", "1").out())
        .contains("Closing");
    assertThat(sandbox.logloom().succeed("search", "--in", "clocks", "--since", "2098-01-01").out())
        .contains("Clock is ahead {logloom.claimed.time=2099-01-01T00:00:00.000Z}");
  }

  @Test
  void markupInLogsStaysText() {
    String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>\"'&amp;";
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("odd", "text", "markup", markup))) {
      writer
          .event(now(), Level.ERROR, markup, "\033[31mred\033[0m \u202eflip " + markup)
          .field("side", "a\u200fb")
          .throwable(markup)
          .field(markup, markup)
          .field("constructor", "plain")
          .end();
    }
    open("/?target=odd/text&q=onerror&since=1h");
    browser.expect(MESSAGES, "red \\u202eflip " + markup);
    browser.expect(".fields", markup);
    browser.click(ROWS);
    browser.expect(".details .event-fields", markup, "constructor");
    browser.click(".details", "Context");
    browser.expect(".context-line", markup);
    assertThat(browser.texts("main img, main script, dialog img, dialog script")).isEmpty();
    assertThat((String) browser.script("return document.body.innerHTML"))
        .contains("a\\u200fb")
        .doesNotContain("\u200f", "\u202e");

    // A filter on such a name and value is a query that finds the event again.
    browser.press(Keys.ESCAPE);
    String field = ".event-fields > div:has([aria-label^='Only \\\\<img'])";
    browser.hover(field);
    browser.click(field + " button");
    eventually(() -> assertThat(browser.parameter("q")).contains("\\<img"));
    expectTotal(1);

    open("/dashboard?target=odd/text");
    browser.expect("[aria-label=Hosts]", markup);
    browser.expect("[aria-label='Top errors']", "<img src=");
    assertThat(browser.texts("main img, main script")).isEmpty();
  }

  @Test
  void theOtherReadingOfAQueryIsAClickAway() throws IOException {
    open("/?" + SHOP + "&q=NOT+levle:INFO");
    browser.expect(".reading", "levle");
    browser.click(".reading", "Search for NOT level:INFO");
    expectTotal(count(SHOP + "&q=NOT+level:INFO"));
    browser.expectNo(".reading");

    open("/?target=default/shpo");
    browser.expect(".messages", "did you mean 'default/shop'?");
  }

  @Test
  void hundredThousandRowsKeepTheDocumentSmall() {
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("bulk", "many", "rows", "node9"))) {
      long start = now() - Duration.ofDays(2).toMillis();
      for (int row = 0; row < 100_050; row++) {
        writer.event(start + row, Level.INFO, "Rows", "row " + row).end();
      }
    }
    open("/?target=bulk&since=all");
    browser.expect(".events footer", "The newest 200 events");
    browser.press("j", Keys.END);
    browser.expect(".events footer", "The newest 600 events");
    browser.click(".events footer", "Load all");
    browser.expect(".events footer", "The newest 100,000 events", "download");

    browser.script("document.querySelector('.scroller').scrollTop = 26 * 50000");
    eventually(
        () -> assertThat(browser.texts(MESSAGES)).containsSequence("row 50049", "row 50048"));
    browser.press("j", Keys.END);
    eventually(() -> assertThat(browser.texts(MESSAGES)).endsWith("row 51", "row 50"));
    assertThat((Long) browser.script("return document.querySelectorAll('*').length"))
        .isLessThan(1_500);
  }

  @Test
  void urlHoldsTheWholeState() throws IOException {
    open("/?" + SHOP);
    expectTotal(count(SHOP));
    browser.fill(QUERY, "order", Keys.ENTER);
    browser.click("select[name=level] [value=WARN]");
    // What is typed but not yet sent goes with the new range.
    browser.fill(QUERY, "paid");
    browser.click("#time-range");
    browser.click(".presets", "Last 3 hours");
    long warnings = count(SHOP + "&q=paid&level=WARN");
    expectTotal(warnings);
    browser.hover("[data-name=host] summary");
    browser.click("[data-name=host] summary button");
    browser.click(ROWS + ":nth-child(3)");
    browser.expect(".details", "Fields");
    List<String> before = browser.texts(".details, .heading, #time-range, [aria-selected=true]");

    browser.reload();
    expectTotal(warnings);
    eventually(
        () ->
            assertThat(browser.texts(".details, .heading, #time-range, [aria-selected=true]"))
                .isEqualTo(before));
    assertThat(before.toString()).contains("host", "Last 3 hours");
    assertThat(browser.find(QUERY).getDomProperty("value")).isEqualTo("paid");

    for (int step = 0; step < 3; step++) {
      browser.back();
    }
    expectTotal(count(SHOP + "&q=order"));
    browser.expect("#time-range", "Last hour");
    browser.expectNo(".details, .heading .column");
    browser.forward();
    expectTotal(count(SHOP + "&q=order&level=WARN"));
    assertThat(browser.find("select[name=level]").getDomProperty("value")).isEqualTo("WARN");
  }

  @Test
  void keyboardAloneSuggestsSearchesOpensAndShowsContext() throws IOException {
    open("/?target=finance&since=1h");
    browser.expect(ROWS, "Giving up");
    browser.press("/", "lev");
    browser.expect(".suggestions", "level");
    browser.press(Keys.ARROW_DOWN, Keys.ENTER, "in");
    eventually(() -> assertThat(browser.texts(".suggestions code")).containsExactly("INFO"));
    browser.press(Keys.ARROW_DOWN, Keys.TAB, Keys.ENTER);
    expectTotal(120);
    browser.expect(".events footer", "All 120 events");

    browser.press(Keys.ESCAPE, "j", "j", Keys.ENTER);
    browser.expect(".details", "Settled batch 118");
    browser.press(Keys.ARROW_DOWN);
    browser.expect(".details", "Settled batch 117");
    browser.press("c");
    browser.expect(".context-line[aria-current]", "Settled batch 117");
    // The error is a neighbour, though the query leaves it out.
    browser.expect(".context-lines", "batch 92\n", "Giving up");
    browser.photograph("context");
    browser.click(".context-lines", "Earlier");
    browser.expect(".context-lines", "batch 67\n");
    browser.press(Keys.ESCAPE);
    browser.expectNo("dialog");
    browser.press(Keys.ESCAPE);
    browser.expectNo(".details");

    browser.press("t", Keys.TAB, Keys.ENTER);
    browser.expect("#time-range", "Last 15 minutes");
    browser.press("?");
    browser.expect("dialog", "Start or end the live tail");
    browser.photograph("help");
  }

  @Test
  void draggingOverTheHistogramZoomsIn() throws IOException {
    open("/?target=default/shop&since=20m");
    browser.expect(".legend", "ERROR");
    WebElement chart = browser.find(".chart");
    int quarter = chart.getSize().getWidth() / 4;
    browser
        .mouse()
        .moveToElement(chart)
        .clickAndHold()
        .moveByOffset(quarter, 0)
        .release()
        .perform();

    eventually(() -> assertThat(zoomedRange().toSeconds()).isBetween(270L, 360L));
    String range =
        "since=%s&until=%s".formatted(browser.parameter("since"), browser.parameter("until"));
    expectTotal(count("target=default/shop&" + range));

    Duration dragged = zoomedRange();
    browser.press(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ENTER);
    Duration bar = zoomedRange();
    assertThat(bar).isLessThan(dragged.dividedBy(20));
    browser.press("z");
    assertThat(zoomedRange()).isEqualTo(bar.multipliedBy(2));
  }

  @Test
  void typedTimesAreInTheZoneThatIsShown() {
    open("/?" + SHOP);
    browser.click("#time-range");
    browser.fill("[name=since]", "2021-02-30", Keys.ENTER);
    browser.expect(".time-menu [role=alert]", "is not a time");
    browser.fill("[name=since]", "2021-03-04 10:00");
    browser.fill("[name=until]", "2021-03-04 11:00", Keys.ENTER);
    browser.expect("#time-range", "2021-03-04 10:00:00 – 11:00:00");
    assertThat(browser.parameter("since")).isEqualTo("2021-03-04T04:30:00.000Z");
    browser.click(".navigation", "Local time");
    browser.expect("#time-range", "2021-03-04 04:30:00 – 05:30:00");
  }

  @Test
  void fieldValuesAndPatternsNarrowTheSearch() throws IOException {
    open("/?" + SHOP + "&q=paid+OR+shelf");
    String busiest = "[data-name=host] .field-value";
    browser.hover(busiest);
    browser.click(busiest + " [aria-label^=Without]");
    expectTotal(count(SHOP + "&q=(paid+OR+shelf)+AND+NOT+host:node1"));

    open("/?" + SHOP);
    browser.click(".result-bar", "Patterns");
    browser.expect(".patterns", "was not paid", "was counted");
    browser.photograph("patterns");
    browser.click(".patterns", "Shelf");
    expectTotal(count(SHOP + "&q=program:stock"));
    browser.expect(MESSAGES, "in stock");
  }

  @Test
  void liveTailHoldsEventsWhilePausedAndMissesNoneWhileBroken() {
    logLive("before");
    open("/?target=live&since=1h");
    browser.click(".toolbar", "Live");
    browser.expect(".pause", "Pause");
    browser.expect(MESSAGES, "before");
    logLive("first");
    eventually(() -> assertThat(browser.texts(MESSAGES)).containsExactly("first", "before"));

    browser.click(".pause");
    logLive("second");
    logLive("third");
    browser.expect(".pause", "Resume (2 new)");
    assertThat(browser.texts(MESSAGES)).containsExactly("first", "before");
    browser.press("p");
    eventually(
        () ->
            assertThat(browser.texts(MESSAGES))
                .containsExactly("third", "second", "first", "before"));

    browser.block("*/v3/search*");
    browser.script("window.stop()");
    browser.expect(".events [role=alert]", "cannot be reached");
    logLive("missed");
    browser.block();
    browser.expectNo(".events [role=alert]");
    logLive("after");
    eventually(
        () ->
            assertThat(browser.texts(MESSAGES))
                .containsExactly("after", "missed", "third", "second", "first", "before"));
    assertThat(browser.consoleErrors()).allMatch(error -> error.contains("BLOCKED"));
  }

  @Test
  void downloadHasEveryMatchAndNotOnlyThoseListed() throws IOException {
    open("/?" + SHOP + "&q=shelf");
    browser.click(".result-bar", "Download");
    browser.click(".downloads", "CSV");
    long matches = count(SHOP + "&q=shelf");
    assertThat(matches).isGreaterThan(1_000);
    eventually(
        () -> {
          try (Stream<Path> files = Files.list(browser.downloads)) {
            List<Path> done = files.filter(file -> file.toString().endsWith(".csv")).toList();
            assertThat(done).hasSize(1);
            assertThat(Files.readAllLines(done.get(0))).hasSize((int) matches + 1);
          }
        });
  }

  @Test
  void deadEndsSayWhatToDo() throws IOException {
    open("/?" + SHOP + "&q=TimeoutExc");
    browser.expect(".empty", "No events match", "was read as");
    browser.photograph("nothing-found");
    browser.click(".empty", "Look inside words");
    expectTotal(count(SHOP + "&level=ERROR"));

    open("/?target=finance&since=10s");
    browser.click(".empty", "Show 121 events at other times");
    expectTotal(121);

    browser.fill(QUERY, "paid AND (slow", Keys.ENTER);
    browser.expect(".empty[role=alert]", "cannot be run", "paid AND (slow");
    assertThat(browser.texts(".empty mark")).hasSize(1);
    browser.photograph("bad-query");
  }

  @Test
  void unreachableMasterIsSaidAndCanBeTriedAgain() {
    open("/?target=finance&since=1h");
    expectTotal(121);
    browser.expect(".fields", "node7");
    browser.block("*/v3/search*");
    browser.click(".toolbar", "Search");
    browser.expect(".events [role=alert]", "cannot be reached");
    browser.expectNo(ROWS + ", " + TOTAL);
    browser.block();
    browser.click(".events", "Try again");
    browser.expect(ROWS, "Giving up");
    expectTotal(121);
    assertThat(browser.consoleErrors()).allMatch(error -> error.contains("BLOCKED"));
  }

  @Test
  void incompleteAnswerSaysWhatIsMissing() throws IOException {
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("damaged", "one", "file", "node6"))) {
      writer.event(now() - Duration.ofDays(3).toMillis(), Level.INFO, "Lost", "lost").end();
    }
    sandbox.logloom().succeed("flush");
    try (Stream<Path> files = Files.walk(sandbox.directory().resolve("logs"))) {
      Files.writeString(
          files
              .filter(file -> file.toString().matches(".*namespace=damaged/.*\\.parquet"))
              .findFirst()
              .orElseThrow(),
          "rubbish");
    }
    open("/?target=damaged&since=all");
    browser.expect(".events .notice", "namespace=damaged");
    browser.photograph("incomplete");
    open("/dashboard?target=damaged&since=7d");
    browser.expect(".notice", "namespace=damaged");
  }

  private void expectTotal(long count) {
    assertThat(count).isPositive();
    browser.expectNo(".volume[aria-busy=true]");
    eventually(() -> assertThat(browser.texts(TOTAL)).containsExactly(grouped(count)));
  }

  private Duration zoomedRange() {
    assertThat(browser.parameter("until")).isNotNull();
    return Duration.between(
        Instant.parse(browser.parameter("since")), Instant.parse(browser.parameter("until")));
  }

  private void logLive(String message) {
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("live", "tail", "test", "node8"))) {
      writer.event(now(), Level.INFO, "Live", message).end();
    }
  }

  private static long now() {
    return System.currentTimeMillis();
  }
}
