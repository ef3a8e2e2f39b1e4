package io.logloom.it.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Elements are named by CSS selectors, and each step waits for its element. */
public final class Browser implements AutoCloseable {
  /** Half an hour off any whole hour, and with no summer time. */
  static final String ZONE = "Asia/Kolkata";

  private static final Duration PATIENCE = Duration.ofSeconds(45);

  final Path downloads = Product.newDirectory("downloads-");
  private final ChromeDriver driver;

  public Browser() {
    this(Product.packaged());
  }

  /** Skips the calling test where there is no Chromium, except in CI. */
  Browser(Product environment) {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = onPath("chromedriver");
    boolean installed = chromium.isPresent() && chromedriver.isPresent();
    String missing = "The browser tests need chromium and chromedriver on PATH";
    assumeTrue(installed || "true".equals(System.getenv("CI")), missing);
    assertThat(installed).as(missing).isTrue();

    ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--blink-settings=primaryHoverType=2,availableHoverTypes=2", // It has a mouse.
        "--disable-dev-shm-usage",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--auth-server-allowlist=127.0.0.1",
        "--disable-auth-negotiate-cname-lookup",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs", Map.of("download.default_directory", downloads.toString()));
    // A profile that has never been asked for a ticket starts without Kerberos.
    options.setExperimentalOption(
        "localState", Map.of("net.received_http_auth_negotiate_headers", true));
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .withEnvironment(environment.with("TZ", ZONE).environment())
                .build(),
            options);
  }

  private static Optional<File> onPath(String... names) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  /** Pages replace their elements as answers come, so a step that meets a stale one is repeated. */
  static void eventually(ThrowingRunnable step) {
    Product.eventually()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(step);
  }

  public void open(String url) {
    driver.get(url);
  }

  String url() {
    return driver.getCurrentUrl();
  }

  public void resize(int width, int height) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Runs a command of Chromium's DevTools protocol. */
  public void devTools(String command, Map<String, Object> parameters) {
    driver.executeCdpCommand(command, parameters);
  }

  /** Makes requests fail as if the server were down; with no pattern, none. */
  void block(String... urlPatterns) {
    devTools("Network.setBlockedURLs", Map.of("urls", List.of(urlPatterns)));
  }

  void back() {
    driver.navigate().back();
  }

  void forward() {
    driver.navigate().forward();
  }

  void reload() {
    driver.navigate().refresh();
  }

  public Object script(String source, Object... arguments) {
    return driver.executeScript(source, arguments);
  }

  /** A parameter of the page's URL, or null. */
  String parameter(String name) {
    return (String) script("return new URLSearchParams(location.search).get(arguments[0])", name);
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The text of each such element that is displayed. */
  List<String> texts(String selector) {
    String source =
        "return [...document.querySelectorAll(arguments[0])]"
            + ".filter(each => each.checkVisibility()).map(each => each.innerText)";
    return ((List<?>) script(source, selector)).stream().map(String.class::cast).toList();
  }

  /** Waits until such elements show all these texts between them. */
  public void expect(String selector, String... parts) {
    eventually(() -> assertThat(String.join("\n", texts(selector))).as(selector).contains(parts));
  }

  public void expectNo(String selector) {
    eventually(() -> assertThat(texts(selector)).as(selector).isEmpty());
  }

  public void click(String selector) {
    eventually(() -> find(selector).click());
  }

  /** Clicks the first link or button, within some element, whose text begins so. */
  void click(String within, String label) {
    By control =
        By.xpath(
            ".//*[self::a or self::button][starts-with(normalize-space(), '%s')]".formatted(label));
    eventually(() -> find(within).findElement(control).click());
  }

  void hover(String selector) {
    eventually(() -> mouse().moveToElement(find(selector)).perform());
  }

  /** Replaces the text of a field. */
  public void fill(String selector, CharSequence... keys) {
    eventually(() -> find(selector).clear());
    find(selector).sendKeys(keys);
  }

  /** Types into whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  Actions mouse() {
    return new Actions(driver);
  }

  /** Waits until nothing is loading, and leaves a picture in {@code it/target/screenshots}. */
  void photograph(String name) throws IOException {
    expectNo("[aria-busy=true]:not(.watched:not(:empty))");
    Path directory = Files.createDirectories(Product.SOURCE.resolve("it/target/screenshots"));
    Files.write(directory.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  /** Since the last call: exceptions, refusals by the policy, and requests that failed. */
  List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  /** What pages from that origin have asked for, since the last call. */
  List<String> requestsFrom(String origin) {
    return driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
        .map(entry -> Outcome.parseLines(entry.getMessage()).get(0).path("message"))
        .filter(message -> message.path("method").asText().equals("Network.requestWillBeSent"))
        .filter(message -> message.at("/params/documentURL").asText().startsWith(origin))
        .map(message -> message.at("/params/request/url"))
        .map(JsonNode::asText)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
