package io.logloom.it.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.signin.Kdc;
import io.logloom.it.signin.Ldap;
import io.logloom.it.signin.SelfSignedCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@Tag("slow")
final class SignInPageIT {
  @Test
  void someoneWithOneNamespaceSignsInWorksAndSignsOut() throws Exception {
    SelfSignedCertificate identity = SelfSignedCertificate.ofLoopback();
    Path directory = Product.newDirectory("sign-in-page-");
    try (Kdc kdc = new Kdc("127.0.0.1");
        Browser browser =
            new Browser(
                kdc.inRealm()
                    .with("KRB5_CLIENT_KTNAME", kdc.keytabOfBob())
                    .with("KRB5CCNAME", "FILE:" + directory.resolve("tickets")));
        Ldap ldap = new Ldap(Ldap.Mode.LDAPS, identity, 0);
        RunningSandbox sandbox =
            RunningSandbox.start(
                kdc.inRealm(),
                directory.resolve("sandbox"),
                Stream.concat(
                        ldap.sandboxOptions(identity).stream(), Stream.of(kdc.sandboxOption()))
                    .toArray(String[]::new))) {
      Path adminToken = sandbox.directory().resolve("master/admin.token");
      Product admin = sandbox.logloom().with("LOGLOOM_TOKEN_FILE", adminToken);
      Path log =
          Files.writeString(
              directory.resolve("a.log"),
              "2026-03-01 10:00:00,000 ERROR [main] till.Pay: declined\n");
      admin.succeed("namespace", "alice", "person");
      admin.succeed("import", log, "--namespace=alice", "--app=web", "--program=till");
      String link = sandbox.url() + "/?q=declined&since=all";
      browser.resize(WithBrowser.WIDTH, WithBrowser.HEIGHT);

      browser.open(link);
      signIn(browser, "wrong");
      browser.expect(".sign-in", "The name or the password is wrong");
      browser.photograph("sign-in");
      assertThat(browser.consoleErrors()).singleElement().asString().contains("401");
      signIn(browser, Ldap.PASSWORD);

      browser.expect(".caller", "alice");
      browser.expect("main", "web/till");
      assertThat(browser.url()).isEqualTo(link);
      assertThat(browser.script("return document.cookie")).isEqualTo("");
      browser.photograph("signed-in");
      browser.click(".result-bar", "Alert");
      browser.expect(".yaml", "- name: \"alice/*\"");
      assertThat(browser.texts(".yaml").get(0)).doesNotContain("name: \"*\"");
      browser.press(Keys.ESCAPE);
      followYarnsLinkFromAnotherSite(browser, sandbox);
      visitEveryPage(browser, sandbox);

      String session = admin.succeed("token", "list").find("\\p{XDigit}{16}(?= .*alice)");
      admin.succeed("token", "revoke", session);
      browser.expect(".sign-in", "Your session has ended");

      browser.click(".sign-in", "Sign in with Kerberos");
      browser.expect(".caller", "bob");
      browser.click(".navigation", "Sign out");

      browser.click("summary");
      browser.fill("[name=token]", Files.readString(adminToken).strip(), Keys.ENTER);
      browser.expect("main", "Partitions");
      browser.click(".navigation", "Sign out");
      browser.expect(".sign-in", "Sign in to Logloom");
      assertThat(admin.succeed("token", "list").out()).doesNotContain("session:");
    }
  }

  private static void signIn(Browser browser, String password) {
    browser.fill("[name=user]", "Alice");
    browser.fill("[name=password]", password, Keys.ENTER);
  }

  /** The session's cookie does not come with such a link. */
  private static void followYarnsLinkFromAnotherSite(Browser browser, RunningSandbox sandbox) {
    String link = "%1$s/yarn/logs/node7:45454/%2$s/%2$s/alice";
    browser.open(
        "data:text/html,<a href=%s>logs</a>"
            .formatted(link.formatted(sandbox.url(), ShopLogs.CONTAINER)));
    browser.click("a");
    browser.expect(".caller", "alice");
    browser.expect("main", ShopLogs.CONTAINER, "No line is stored that you may read");
    assertThat(browser.consoleErrors()).allMatch(error -> error.contains("status of 404"));
  }

  /** Ends on the one that is closed to them. */
  private static void visitEveryPage(Browser browser, RunningSandbox sandbox) {
    List<String> tabs = browser.texts(".navigation .tabs a");
    assertThat(tabs).contains("Levels", "Storage").doesNotContain("Cluster");
    for (String tab : tabs) {
      browser.click(".navigation .tabs", tab);
      browser.expect(".navigation [aria-current]", tab);
      browser.expectNo("[aria-busy=true]");
      assertThat(browser.texts("[role=alert]")).as(tab).isEmpty();
    }
    browser.open(sandbox.url() + "/cluster");
    browser.expect("main", "Your rights do not cover this page");
    assertThat(browser.consoleErrors()).isEmpty();
  }
}
