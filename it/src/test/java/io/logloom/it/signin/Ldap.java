package io.logloom.it.signin;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.sdk.Attribute;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.OperationType;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;

/** A real directory, which only an account may search. Each person's password is the same. */
public final class Ldap implements AutoCloseable {
  public static final String PASSWORD = "c\u00f6rrect \"horse\" \\ ";

  private static final String BASE = "dc=example,dc=com";
  private static final String SEARCHER = "cn=searcher";

  private final InMemoryDirectoryServer server;
  private final Mode mode;

  /** How it protects connections. */
  public enum Mode {
    PLAIN,
    START_TLS,
    LDAPS
  }

  public Ldap(Mode mode, SelfSignedCertificate identity, int port) throws Exception {
    this.mode = mode;
    SSLContext tls = identity.serving();
    InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(BASE);
    config.setSchema(null);
    config.addAdditionalBindCredentials(SEARCHER, "seek");
    config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
    config.setListenerConfigs(
        new InMemoryListenerConfig(
            "test",
            InetAddress.getLoopbackAddress(),
            port,
            mode == Mode.LDAPS ? tls.getServerSocketFactory() : null,
            null,
            mode == Mode.START_TLS ? tls.getSocketFactory() : null));
    server = new InMemoryDirectoryServer(config);
    server.add("dn: " + BASE, "objectClass: domain", "dc: example");
    for (String name : List.of("alice", "Carol", "dave", "erin", "gone")) {
      server.add(
          new Entry(
              "uid=" + name + "," + BASE,
              new Attribute("objectClass", name.equals("gone") ? "account" : "person"),
              new Attribute("uid", name),
              new Attribute("userPassword", PASSWORD)));
    }
    server.startListening();
  }

  int port() {
    return server.getListenPort();
  }

  public List<String> sandboxOptions(SelfSignedCertificate trusted) throws IOException {
    Path password =
        Files.writeString(Product.newDirectory("ldap-").resolve("password"), "\uFEFFseek\r\n");
    return List.of(
        "--set=security.enabled=true",
        "--set=security.ldap.url=%s://127.0.0.1:%d"
            .formatted(mode == Mode.LDAPS ? "ldaps" : "ldap", port()),
        "--set=security.ldap.ca.file=" + trusted.certificate(),
        "--set=security.ldap.user.base=" + BASE,
        "--set=security.ldap.user.filter=(objectClass=person)",
        "--set=security.ldap.bind.dn=" + SEARCHER,
        "--set=security.ldap.bind.password.file=" + password);
  }

  @Override
  public void close() {
    server.shutDown(true);
  }
}
