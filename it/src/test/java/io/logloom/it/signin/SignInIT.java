package io.logloom.it.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.it.harness.CollectorHost;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One master with TLS, a directory and a KDC, called by curl and by the command. */
@Tag("slow")
final class SignInIT {
  private static final Path DIRECTORY = Product.newDirectory("signin-");
  private static final SelfSignedCertificate IDENTITY = SelfSignedCertificate.ofLoopback();

  private static Kdc kdc;
  private static Ldap ldap;
  private static RunningSandbox sandbox;
  private static String url;
  private static Product admin;

  @BeforeAll
  static void start() throws Exception {
    kdc = new Kdc("localhost");
    ldap = new Ldap(Ldap.Mode.START_TLS, IDENTITY, 0);
    List<String> options = new ArrayList<>(ldap.sandboxOptions(IDENTITY));
    options.add(kdc.sandboxOption());
    options.add("--set=router.ssl.certificate=" + IDENTITY.certificate());
    options.add("--set=router.ssl.key=" + IDENTITY.key());
    options.add("--set=router.ssl.bind.port=0");
    sandbox =
        RunningSandbox.start(
            kdc.inRealm(), DIRECTORY.resolve("sandbox"), options.toArray(String[]::new));
    url = sandbox.url().replace("127.0.0.1", "localhost");
    admin = newUser().with("LOGLOOM_TOKEN_FILE", sandbox.directory().resolve("master/admin.token"));
  }

  @AfterAll
  static void stop() {
    sandbox.close();
    ldap.close();
    kdc.close();
  }

  @Test
  void aPasswordBuysAPrivateSessionUntilLogout() throws IOException {
    Product carol = newUser();
    carol.run("whoami").failedWith(2, "logloom login");
    carol.run("login", "--user", "carol").failedWith(2, "--stdin");
    logIn(carol, "wrong", "--user=carol").failedWith(2, "The name or the password is wrong");

    logIn(carol, Ldap.PASSWORD, "--user=CAROL").succeeded();

    assertThat(carol.succeed("whoami").out()).isEqualTo("Carol: read:Carol write:Carol\n");
    Path file = sessionFile(carol);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    String session = Files.readString(file).strip();
    carol.succeed("logout");
    assertThat(file).doesNotExist();
    carol.with("LOGLOOM_TOKEN", session).run("whoami").failedWith(2, "revoked");
  }

  @Test
  void onlyTheRightNameWithTheRightPasswordSignsIn() throws IOException {
    assertThat(signIn("dave", Ldap.PASSWORD)).startsWith("HTTP/1.1 200");
    assertThat(signIn("dave", "")).startsWith("HTTP/1.1 401");
    for (String name : List.of("", "dav*", "dave)(uid=dave", "\\64ave", "nobody", "gone")) {
      assertThat(signIn(name, Ldap.PASSWORD))
          .as(name)
          .startsWith("HTTP/1.1 401")
          .contains("The name or the password is wrong");
    }
  }

  @Test
  void guessesAreLimitedUnderAnySpelling() throws IOException {
    for (String name : List.of("erin", "Erin", "ERIN", " erin", "erIn")) {
      assertThat(signIn(name, "guess")).startsWith("HTTP/1.1 401");
    }
    assertThat(signIn("erin", Ldap.PASSWORD)).startsWith("HTTP/1.1 429");
    assertThat(signIn("alice", Ldap.PASSWORD)).startsWith("HTTP/1.1 200");
  }

  @Test
  void aDirectoryThatCannotProveItselfGetsNoPassword() throws Exception {
    int port = ldap.port();
    try {
      for (Ldap.Mode mode : List.of(Ldap.Mode.PLAIN, Ldap.Mode.START_TLS)) {
        ldap.close();
        ldap = new Ldap(mode, SelfSignedCertificate.ofLoopback(), port);
        assertThat(signIn("alice", Ldap.PASSWORD)).as("%s", mode).startsWith("HTTP/1.1 503");
      }
    } finally {
      ldap.close();
      ldap = new Ldap(Ldap.Mode.START_TLS, IDENTITY, port);
    }
  }

  @Test
  void aTicketServesCurlAndLogin() {
    Product bob = newUser();
    // With this, curl fills the credential cache as kinit would.
    Product withKeytab = bob.with("KRB5_CLIENT_KTNAME", kdc.keytabOfBob());

    assertThat(curl(withKeytab, "--negotiate", "-u:", url + "/v3/whoami"))
        .contains("\"name\":\"bob\"", "PERSON");
    assertThat(bob.succeed("login").out()).contains("as bob");
    assertThat(bob.succeed("whoami").out()).startsWith("bob: ");

    assertThat(curl(newUser(), url + "/v3/whoami"))
        .containsIgnoringCase("WWW-Authenticate: Negotiate");
    for (String offer : List.of("!", "AAAA", "TlRMTVNTUAABAAAA")) {
      assertThat(curl(newUser(), "-HAuthorization: Negotiate " + offer, url + "/v3/whoami"))
          .startsWith("HTTP/1.1 401");
    }
    // The ticket does not stand in for a token that has failed.
    bob.with("LOGLOOM_TOKEN", "stale").run("whoami").failedWith(2, "The token is wrong");
  }

  @Test
  void aCookieAloneChangesNothing() throws IOException {
    String begun =
        post("/v3/session?cookie=true", Map.of("user", "alice", "password", Ldap.PASSWORD));
    assertThat(begun).contains("HttpOnly; SameSite=Strict; Secure").doesNotContain("\"token\"");
    String cookie =
        "-HCookie: " + begun.replaceFirst("(?s).*(__Host-logloom_session=\\w+).*", "$1");
    String ours = "-HLogloom-Client: web";
    Product user = newUser();

    assertThat(curl(user, cookie, url + "/v3/whoami")).contains("\"name\":\"alice\"");
    assertThat(curl(user, cookie, "-XPOST", url + "/v3/tokens")).startsWith("HTTP/1.1 403");
    assertThat(curl(user, cookie, "-XPOST", url + "/v3/session/end")).startsWith("HTTP/1.1 403");
    assertThat(
            curl(
                user,
                cookie,
                ours,
                "-HOrigin: https://other.example",
                "-XPOST",
                url + "/v3/tokens"))
        .startsWith("HTTP/1.1 403");
    assertThat(curl(user, cookie, ours, "-XPOST", url + "/v3/tokens")).startsWith("HTTP/1.1 200");

    assertThat(curl(user, cookie, ours, "-XPOST", url + "/v3/session/end")).contains("Max-Age=0");
    assertThat(curl(user, cookie, ours, url + "/v3/whoami"))
        .startsWith("HTTP/1.1 401")
        .doesNotContain("Negotiate");
  }

  @Test
  void aSessionFromATokenIsNoMoreThanThatToken() throws IOException {
    String token =
        admin.succeed("token", "create", "--user", "frank", "read:frank").find("logloom_\\w+");
    Product frank = newUser();
    logIn(frank, token, "--token").succeeded();

    assertThat(frank.succeed("whoami").out()).isEqualTo("frank: read:frank\n");
    frank.run("token", "create").failedWith(2, "lacks the right");
    logIn(newUser(), Files.readString(sessionFile(frank)), "--token").failedWith(2, "is a session");

    admin.succeed("token", "revoke", token.split("_")[1]);
    Product.eventually().untilAsserted(() -> frank.run("whoami").failedWith(2, "revoked"));
  }

  @Test
  void aRefusalIsShownAlthoughTheJarIsStillUploading() throws IOException {
    Path jar = DIRECTORY.resolve("large.jar");
    byte[] noise = new byte[24 << 20];
    new Random(1).nextBytes(noise);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.setLevel(0);
      out.putNextEntry(new ZipEntry("noise"));
      out.write(noise);
    }
    List<Object> run = List.of("run", "--app=a", "--program=p", "--main=M", "--jar", jar);
    String token = admin.succeed("token", "create", "--user", "grace").find("logloom_\\w+");

    newUser().run(run).failedWith(2, "logloom login");
    newUser().with("LOGLOOM_TOKEN", token).run(run).failedWith(2, "grace lacks the right run");
  }

  @Test
  void theCommandTrustsOnlyWhomItIsToldTo() throws IOException {
    admin.with("LOGLOOM_CA_FILE", "").run("whoami").failedWith(3, "LOGLOOM_CA_FILE");
    admin.with("LOGLOOM_CA_FILE", IDENTITY.key()).run("whoami").failedWith(2, "PEM certificates");
    String pem = Files.readString(IDENTITY.certificate());
    Path saved =
        Files.writeString(DIRECTORY.resolve("ca.pem"), "\uFEFF" + pem.replace("\n", "\r\n"));
    admin.with("LOGLOOM_CA_FILE", saved).succeed("whoami");
    // This address leads to the same master, but is not a loopback address.
    admin
        .run("whoami", "--url", url.replace("https://localhost", "http://0.0.0.0"))
        .failedWith(2, "in clear");
  }

  @Test
  void aCollectorSpeaksTls() throws IOException {
    Product host =
        CollectorHost.beside(
            sandbox,
            Map.of(
                "collector.http.tls",
                true,
                "collector.tls.certificate",
                IDENTITY.certificate(),
                "collector.tls.key",
                IDENTITY.key()));
    try {
      String collector = host.succeed("collector", "start").find("https://\\S+");
      Product.eventually()
          .untilAsserted(() -> assertThat(curl(newUser(), collector + "/ping")).endsWith("OK.\n"));
    } finally {
      host.run("collector", "stop");
    }
  }

  private static Product newUser() {
    Path home = Product.newDirectory("home-");
    return kdc.inRealm()
        .with("XDG_CONFIG_HOME", home)
        .with("KRB5CCNAME", "FILE:" + home.resolve("tickets"))
        .with("LOGLOOM_URL", url)
        .with("LOGLOOM_CA_FILE", IDENTITY.certificate());
  }

  private static Path sessionFile(Product user) throws IOException {
    Path sessions = Path.of(user.environment().get("XDG_CONFIG_HOME"), "logloom/sessions-v1");
    try (Stream<Path> files = Files.list(sessions)) {
      return files.findFirst().orElseThrow();
    }
  }

  private static Outcome logIn(Product user, String secret, String option) throws IOException {
    Path typed = Files.writeString(Files.createTempFile(DIRECTORY, "typed", ""), secret + "\r\n");
    String script = "\"$0\" login --stdin \"$1\" <\"$2\"";
    try (Command login =
        user.startThrough(
            Path.of("sh"), "-c", script, Product.HOME.resolve("bin/logloom"), option, typed)) {
      return login.await();
    }
  }

  private static String signIn(String user, String password) throws IOException {
    return post("/v3/session", Map.of("user", user, "password", password));
  }

  private static String post(String path, Map<String, String> body) throws IOException {
    Path file =
        Files.write(
            Files.createTempFile(DIRECTORY, "body", ""), Json.MAPPER.writeValueAsBytes(body));
    return curl(newUser(), "--data-binary", "@" + file, url + path);
  }

  /** The answer's headers and body. */
  private static String curl(Product user, String... arguments) {
    try (Command curl =
        user.startThrough(
            Path.of("curl"),
            "-sSi",
            "--noproxy",
            "*",
            "--cacert",
            IDENTITY.certificate(),
            List.of(arguments))) {
      return curl.await().succeeded().out();
    }
  }
}
