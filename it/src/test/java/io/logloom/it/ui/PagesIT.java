package io.logloom.it.ui;

import static io.logloom.it.ui.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Every page but the search. */
class PagesIT extends WithBrowser {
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
  void saversAreScaledAndRestarted() throws IOException {
    open("/savers");
    browser.expect(".tiles", "Saving", "1 of 1");
    assertThat(browser.texts("[aria-label=Partitions] tbody tr"))
        .hasSize(sandbox.status().path("partitions").size());
    browser.fill("[name=instances]", "2", Keys.ENTER);
    browser.expect(".tiles", "2 of 2");
    browser.photograph("savers");

    browser.click("[aria-label=Savers]", "Restart");
    browser.click("dialog", "Restart");
    browser.expect(".toast", "Restarted saver 0");

    browser.fill("[name=instances]", "500", Keys.ENTER);
    browser.expect("dialog [role=alert]", "must be from 1 to");
    assertThat(sandbox.status().path("requested").asInt()).isEqualTo(2);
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

  private HttpURLConnection request(String path) throws IOException {
    return (HttpURLConnection) URI.create(sandbox.url() + path).toURL().openConnection();
  }
}
