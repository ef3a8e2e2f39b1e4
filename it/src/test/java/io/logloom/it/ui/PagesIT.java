package io.logloom.it.ui;

import static io.logloom.it.ui.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Product;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.Source;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Every page but the search. */
@Tag("slow")
class PagesIT extends WithBrowser {
  @BeforeAll
  void addJobs() throws IOException {
    NightlyJobs.publish(sandbox, kafka);
  }

  @Test
  void pagesComeWithAStrictPolicyAndOnlyTheirOwnFilesAreServed() throws IOException {
    assertThat(request("/").getHeaderField("Content-Security-Policy"))
        .contains("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(request("/ui/any/lib/dom.js").getContentType()).startsWith("text/javascript");
    assertThat(request("/ui/any/WebUi.class").getResponseCode()).isEqualTo(404);
    assertThat(request("/ui/any/lib/absent.js").getResponseCode()).isEqualTo(404);

    open("/");
    String parse = "try { document.body.innerHTML = '<b>' } catch (error) { return error.name }";
    assertThat(browser.script(parse)).isEqualTo("TypeError");
    assertThat(browser.consoleErrors()).singleElement().asString().contains("TrustedHTML");
  }

  @Test
  void slashAfterAPagesNameLeadsToThePage() {
    open("/applications/?since=24h");

    browser.expect("h1", "Applications");
    assertThat(browser.parameter("since")).isEqualTo("24h");
  }

  @Test
  void jobsAreTheWayInAndAreFilteredFromTheKeyboard() throws IOException {
    open("/");
    browser.expect("tbody", NightlyJobs.FAILED, "nightly load", "5m 00s", NightlyJobs.ODD_NAME);
    browser.photograph("jobs");
    browser.click("footer", "Older");
    browser.expect("tbody", NightlyJobs.application(149));
    assertThat(browser.texts("tbody tr")).hasSize(2);

    browser.press("/", "NIGHTLY", Keys.TAB, "ann", Keys.ENTER);
    browser.expect("tbody", NightlyJobs.FAILED, NightlyJobs.GOOD);
    assertThat(browser.texts("tbody tr")).hasSize(2);
    browser.press(Keys.TAB, "bob", Keys.ENTER);
    browser.expect(".empty", "No job matches");

    open("/jobs?state=succeeded&since=1h");
    browser.expect("tbody", NightlyJobs.GOOD);
    assertThat(browser.texts("tbody tr")).hasSize(1);
    browser.press("j", Keys.ENTER);
    browser.expect(".card h2", NightlyJobs.GOOD);

    browser.click(".navigation", "Search");
    browser.reload();
    browser.expect(".navigation [aria-current]", "Search");
  }

  @Test
  void jobLeadsToItsContainersItsZipAndWhatChanged() throws IOException {
    open("/job?id=nightly+load");
    browser.expect("[aria-label=Attempts]", "01_000001", "Too many executors failed");
    browser.expect("[aria-label=Hosts] tbody tr:first-child", "worker3");
    browser.expect("[aria-label=Files] tbody tr:first-child", "stderr", "1,421");
    browser.resize(WIDTH, 1_300);
    browser.photograph("job");
    browser.click("[aria-label=Containers]", "Show more");
    browser.expect("[aria-label=Containers]", "01_000012");
    browser.fill("[name=filter]", "worker3");
    assertThat(browser.texts("[aria-label=Containers] tbody tr")).hasSize(3);

    browser.click(".card", "Zip");
    Path zip = browser.downloads.resolve(NightlyJobs.FAILED + ".zip");
    eventually(() -> assertThat(zip).isNotEmptyFile());
    try (ZipFile files = new ZipFile(zip.toFile())) {
      assertThat(files.stream())
          .anyMatch(file -> file.getName().endsWith(NightlyJobs.FAILED_CONTAINER + "/stderr"));
    }

    browser.click(".card", "Why did it fail?");
    browser.click(".card", "Compare with the last good run");
    browser.expect("[aria-label=Runs]", NightlyJobs.GOOD, "3m 00s longer");
    browser.expect("[aria-label='Changed configuration']", "HEAP_SIZE", "small", "large");
    browser.photograph("diff");
    browser.click("[aria-label='New patterns']", "The heap is full");
    browser.expect(".rows", "The heap is full");

    open("/diff?id=" + NightlyJobs.GOOD);
    browser.expect(".empty", "Nothing to compare");
    browser.fill("[name=other]", NightlyJobs.application(100), Keys.ENTER);
    browser.expect("[aria-label='Changed configuration']", "root.ann", "root.bob");
    browser.expect("[aria-label='Vanished patterns']", "Not compared");
    open("/job?id=absent");
    browser.expect(".empty", "No such job");
  }

  @Test
  void yarnsLinkOpensTheContainersFile() throws IOException {
    String link = "/yarn/logs/worker3:45454/%1$s/%1$s/ann";
    open(link.formatted(NightlyJobs.FAILED_CONTAINER) + "/stdout?start=-4096");
    browser.expect(".file-lines", "Hello from 3");
    browser.click("[aria-label=Files]", "stderr");
    browser.expect(".file", "the last 1,000 of 1,201", "The heap is full");
    browser.photograph("container");
    browser.click(".file", "Show the first");
    browser.expect(".context-line:first-child", "Read row 0");

    open(link.formatted(NightlyJobs.container(100, 1)));
    browser.expect(".page", "Nothing of this container is stored", "not harvested");
    open(link.formatted("nonsense"));
    browser.expect("[role=alert]", "nonsense", "not a container's id");
    // The catalog does not know this one's job.
    open(link.formatted(ShopLogs.CONTAINER));
    browser.expect(".file-lines", "Settled batch 0", ShopLogs.CAUSE);
  }

  @Test
  void applicationLeadsToItsDashboardAndOnToItsEvents() throws IOException {
    open("/");
    browser.click(".navigation", "Applications");
    browser.expect("table", "default/shop", "checkout, stock", "finance/settlement");
    browser.photograph("applications");
    browser.fill("[name=filter]", "stock");
    assertThat(browser.texts("tbody .strong")).containsExactly("default/shop");
    browser.click("table", "default/shop");

    String errors = grouped(count("target=default/shop&level=ERROR"));
    browser.expect(".tiles", grouped(count("target=default/shop")), errors);
    browser.expect("[aria-label='Top errors']", "was not paid", errors);
    browser.expect("[aria-label='Top patterns']", "was counted");
    browser.expect("[aria-label=Runs]", "5b1c7e0a");
    browser.expect("[aria-label='Numeric field'] select", "millis");
    eventually(() -> assertThat(browser.find(".line").getDomAttribute("points")).contains(","));
    browser.resize(WIDTH, 1_700);
    browser.photograph("dashboard");

    browser.click("[aria-label=Hosts]", "node2");
    browser.expect(".total", grouped(count("target=default/shop&q=host:node2")));
  }

  @Test
  void whyNamesTheCauseAndLeadsToItsContext() throws IOException {
    open("/why");
    browser.click("table", ShopLogs.JOB);
    browser.expect(".cause summary", ShopLogs.CAUSE);
    browser.expect("[aria-label^=Containers] tbody", "node7", "137", "first");
    browser.expect("[aria-label^='What YARN']", "Exit code from container");
    browser.photograph("why");
    browser.click(".cause", "Context");
    browser.expect(".context-lines", "Settled batch 119", "Giving up");

    open("/why");
    browser.fill("#yarn-id", "nonsense", Keys.ENTER);
    browser.expect("[role=alert]", "nonsense");
  }

  @Test
  void saversAreScaledAndRestarted() throws IOException {
    open("/cluster");
    browser.expect(".tiles", "Saving", "1 of 1");
    assertThat(browser.texts("[aria-label=Partitions] tbody tr"))
        .hasSize(sandbox.status().path("partitions").size());
    browser.fill("[name=instances]", "2", Keys.ENTER);
    browser.expect(".tiles", "2 of 2");

    browser.click("[aria-label=Savers]", "Restart");
    browser.click("dialog", "Restart");
    browser.expect(".toast", "Restarted saver 0");

    browser.fill("[name=instances]", "500", Keys.ENTER);
    browser.expect("dialog [role=alert]", "must be from 1 to");
    assertThat(sandbox.status().path("requested").asInt()).isEqualTo(2);
  }

  @Test
  void clusterPageListsCollectorsAgentsAndPipelinesAndRunsChecks() throws IOException {
    Path pipelines = Files.createDirectories(sandbox.directory().resolve("ext/logging/config"));
    Files.copy(
        Product.SOURCE.resolve("docs/examples/by-application.xml"), pipelines.resolve("a.xml"));
    sandbox.logloom().succeed("pipeline", "reload");
    HttpURLConnection report =
        request(
            "/v3/agents/reports/a?host=node3&pid=7&files=12&unsentBytes=2048&problem=No+access");
    report.setRequestMethod("POST");
    assertThat(report.getResponseCode()).isEqualTo(200);

    open("/cluster");
    browser.expect("[aria-label=Collectors]", sandbox.url(), "udp:");
    browser.expect("[aria-label=Agents]", "node3", "2 KiB", "No access");
    browser.expect("[aria-label=Pipelines]", "audit", "running");
    browser.resize(WIDTH, 1_200);
    browser.photograph("cluster");
    browser.click(".page", "Run checks");
    browser.expect("dialog", "ZooKeeper", "Kafka", "Store", "Savers");
  }

  @Test
  void searchBecomesARuleThatFiresAndCanBeSilenced() throws IOException {
    open("/?target=default/shop&q=bank+order");
    browser.click(".result-bar", "Alert");
    browser.fill("dialog [name=name]", "unpaid");
    browser.click("dialog", "Test on");
    browser.expect(".replay", grouped(count("target=default/shop&q=bank+order")) + " matching");
    browser.photograph("alert-rule");
    String yaml = browser.texts(".yaml").get(0);

    open("/alerts");
    browser.expect("[aria-label=Rules]", "There are no rules");
    Files.writeString(sandbox.directory().resolve("alerts.yml"), yaml + "  colour: red\n");
    browser.expect("[role=alert]", "Line 11", "colour");
    try (EventSource writer =
        new EventSource(kafka, EventSource.source("default", "shop", "checkout", "node1"))) {
      writer.event(System.currentTimeMillis(), Level.INFO, "Orders", "An order for the bank").end();
    }
    browser.expect("[aria-label=Rules] tbody", "firing", "unpaid", "bank AND order");
    browser.expect("[aria-label=History] tbody", "firing", "oncall (email)");

    browser.click("[aria-label=Rules]", "Silence");
    browser.fill("dialog [name=comment]", "The bank knows", Keys.ENTER);
    browser.expect("[aria-label=Silences]", "unpaid", "The bank knows");
    browser.expect("[aria-label=Rules]", "silenced");
    browser.photograph("alerts");
    browser.click("[aria-label=Silences]", "End now");
    browser.expectNo("[aria-label=Silences]");
    browser.click("[aria-label=Rules]", "Test");
    browser.expect("dialog", "would have fired", "firing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order paid",
        "shelf OR took node2",
        "took AND node2 OR shelf",
        "+took OR shelf",
        "shelf or took - level:INFO+",
        "NOT (order OR node5) OR took",
        "host: (node1 OR node2) -(took paid) millis>=200",
        "\"was paid\" level:[WARN TO *] /took 1.* ms/"
      })
  void ruleMatchesWhatItsSearchDid(String query) throws IOException {
    String search = "target=default&q=" + URLEncoder.encode(query, UTF_8);
    open("/?" + search);
    browser.click(".result-bar", "Alert");
    browser.click("dialog", "Test on");
    assertThat(count(search)).isGreaterThan(1);
    browser.expect(".replay", "with " + grouped(count(search)) + " matching");
  }

  @Test
  void ruleOfAYarnJobNamesOnlyItsApplicationAndLevel() {
    String job = "application_1700000000000_0077";
    for (String application : List.of("load: \"#1\" \u202e\u2028x", "other")) {
      Source source = EventSource.source("etl", application, "driver", "node1");
      try (EventSource writer =
          new EventSource(
              kafka,
              application.equals("other")
                  ? source
                  : source.with(Attributes.YARN_APPLICATION, job))) {
        writer.event(System.currentTimeMillis(), Level.INFO, "Load", "begun").end();
        writer.event(System.currentTimeMillis(), Level.ERROR, "Load", "failed").end();
      }
    }
    open("/?level=WARN&target=" + job);
    browser.click(".result-bar", "Alert");
    browser.expect(".yaml", "- name: \"etl/load: \\\"#1\\\" \\u202e\\u2028x\"", job);
    browser.click("dialog", "Test on");
    browser.expect(".replay", "with 1 matching");
  }

  @Test
  void levelIsSetAndReset() throws IOException {
    open("/levels");
    browser.click("[name=target] [value=master]");
    browser.expect("[aria-label='Levels of master']", "No level has been changed");
    browser.fill("[name=logger]", "com.example.shop", Keys.ENTER);
    browser.expect("tbody", "com.example.shop", "DEBUG", "minutes");
    assertThat(sandbox.fetch("/v3/levels?target=master")).contains("com.example.shop");
    browser.photograph("levels");
    browser.click("tbody", "Reset");
    browser.expectNo("tbody");
    assertThat(sandbox.fetch("/v3/levels?target=master")).doesNotContain("com.example.shop");
  }

  @Test
  void retentionChangesOnlyOnceConfirmed() throws IOException {
    sandbox.logloom().succeed("flush");
    open("/storage");
    browser.expect("[aria-label=Usage]", "finance/settlement/nightly", "121");
    browser.fill("[name=scope]", "finance");
    browser.fill("[name=days]", "3", Keys.ENTER);
    browser.click("dialog", "Cancel");
    assertThat(sandbox.fetch("/v3/retention")).doesNotContain("finance");

    browser.click("form", "Set retention");
    browser.click("dialog", "Change");
    browser.expect("[aria-label=Retention] tbody", "finance", "3 days");
    browser.photograph("storage");
    browser.click("[aria-label=Retention] tbody", "Remove");
    browser.click("dialog", "Change");
    browser.expectNo("[aria-label=Retention] tbody");
    assertThat(sandbox.fetch("/v3/retention")).doesNotContain("finance");
  }

  @Test
  void anOwnerSeesTheQuotaAndItsDrops() throws IOException {
    try (EventSource sender =
        new EventSource(kafka, EventSource.source("flood", "web", "till", "node1"))) {
      sender
          .event(System.currentTimeMillis(), Level.WARN, "", "5000 DEBUG over the daily quota")
          .field(Attributes.QUOTA_DROPPED, 5_000)
          .end();
    }
    sandbox.logloom().succeed("quota", "flood", "2GiB");

    open("/storage");
    browser.expect("[aria-label='Daily quotas'] tbody", "flood", "2 GiB", "all levels", "5,000");
    browser.photograph("quotas");
    open("/jobs");
    browser.expect(".notice", "flood has dropped 5,000 events today");
    browser.photograph("jobs-over-quota");
    browser.click(".notice", "Show");
    browser.expect("main", "5000 DEBUG over the daily quota");
    sandbox.logloom().succeed("quota", "flood", "off");
  }

  private HttpURLConnection request(String path) throws IOException {
    return (HttpURLConnection) URI.create(sandbox.url() + path).toURL().openConnection();
  }
}
