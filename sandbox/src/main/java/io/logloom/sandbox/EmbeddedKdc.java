package io.logloom.sandbox;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.minikdc.MiniKdc;

/** A KDC inside this JVM. Its keys and keytabs are new at each start. */
final class EmbeddedKdc implements AutoCloseable {
  static final String HOST = "localhost";
  static final String SERVICE = "logloom";
  static final List<String> USERS = List.of("alice", "bob");

  private static final String REALM = "EXAMPLE.COM";
  private static final List<String> SERVERS =
      List.of("hadoop", "HTTP", "kafka", "zookeeper", SERVICE);

  /**
   * Kerberos accepts an expired ticket for {@code clockskew} seconds; the default of 300 would hide
   * an expiry.
   */
  private static final String KRB5_CONF =
      """
      [libdefaults]
        default_realm = %1$s
        udp_preference_limit = 1
        clockskew = 10
      [realms]
        %1$s = {
          kdc = %2$s:%3$d
        }
      """;

  private final Path directory;
  private final MiniKdc kdc;

  /** Returns once the KDC serves, and this JVM uses it. */
  EmbeddedKdc(Path directory, int port, Duration ticketLife) throws IOException {
    this.directory = Files.createDirectories(directory);
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
    Properties settings = MiniKdc.createConf();
    settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, Ports.HOST);
    settings.setProperty(MiniKdc.KDC_PORT, Integer.toString(port));
    settings.setProperty(MiniKdc.MIN_TICKET_LIFETIME, "1");
    settings.setProperty(MiniKdc.MAX_TICKET_LIFETIME, Long.toString(ticketLife.toSeconds()));
    try {
      kdc = new MiniKdc(settings, directory.toFile());
      kdc.start();
      for (String name : Iterables.concat(SERVERS, USERS)) {
        kdc.createPrincipal(keytab(name).toFile(), principal(name).replace("@" + REALM, ""));
        Files.setPosixFilePermissions(keytab(name), PosixFilePermissions.fromString("rw-------"));
      }
    } catch (Exception e) {
      throw new IOException("The KDC did not start: " + e.getMessage(), e);
    }
    Files.writeString(configuration(), KRB5_CONF.formatted(REALM, Ports.HOST, port));
    System.setProperty("java.security.krb5.conf", configuration().toString());
  }

  static String principal(String name) {
    return name + (SERVERS.contains(name) ? "/" + HOST : "") + "@" + REALM;
  }

  Path keytab(String name) {
    return resolve(name + ".keytab");
  }

  /** What a real cluster has in {@code /etc/krb5.conf}. */
  Path configuration() {
    return resolve("krb5.conf");
  }

  Path resolve(String file) {
    return directory.resolve(file);
  }

  /** The JAAS entry of a server that only accepts logins, and so needs no ticket of its own. */
  String acceptor(String name) {
    return "com.sun.security.auth.module.Krb5LoginModule required isInitiator=false useKeyTab=true"
        + " storeKey=true keyTab=\"%s\" principal=\"%s\";".formatted(keytab(name), principal(name));
  }

  @Override
  public void close() {
    kdc.stop();
  }
}
