package io.logloom.runnables.kerberos;

import io.logloom.coordination.security.ZooKeeperIdentity;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.UserGroupInformation;

/** The service's principal and the file with its keys. Kafka's clients log in by themselves. */
public record Keytab(String principal, Path file, String zooKeeperService) {
  /** A check does nothing until four fifths of the ticket's lifetime have passed. */
  private static final Duration RENEWAL_CHECK = Duration.ofSeconds(5);

  /** Nothing where Kerberos is off. Throws unless the file has keys for the principal. */
  public static Optional<Keytab> of(Settings settings) throws IOException {
    Optional<String> principal = settings.get(KerberosSettings.PRINCIPAL);
    Optional<Path> file = settings.get(KerberosSettings.KEYTAB);
    if (principal.isPresent() != file.isPresent()) {
      throw new IOException(
          "Set both %s and %s, or neither"
              .formatted(KerberosSettings.PRINCIPAL.key(), KerberosSettings.KEYTAB.key()));
    }
    if (principal.isEmpty()) {
      return Optional.empty();
    }
    checkHolds(file.get(), principal.get());
    return Optional.of(
        new Keytab(principal.get(), file.get(), settings.get(KerberosSettings.ZOOKEEPER_SERVICE)));
  }

  /** The JDK would only say that it cannot obtain a password. */
  private static void checkHolds(Path file, String principal) throws IOException {
    String key = KerberosSettings.KEYTAB.key();
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException("%s is %s, which this user cannot read".formatted(key, file));
    }
    KerberosPrincipal name;
    try {
      name = new KerberosPrincipal(principal);
    } catch (IllegalArgumentException e) {
      throw KerberosAdvice.explained("Cannot use the principal " + principal, e);
    }
    if (KeyTab.getUnboundInstance(file.toFile()).getKeys(name).length == 0) {
      throw new IOException(
          "%s is %s, which has no key for %s; 'klist -k' shows its principals"
              .formatted(key, file, name));
    }
  }

  /** From now on, this JVM's ZooKeeper sessions are the service's. */
  public void useForZooKeeper() {
    ZooKeeperIdentity.becomeService(principal, file, zooKeeperService);
  }

  /** From now on, this JVM is the service to Hadoop. */
  public void useForHadoop(Configuration hadoop) throws IOException {
    UserGroupInformation.setLoginUser(keepLoggedIn(hadoop));
  }

  /** A login that is renewed for as long as this JVM lives, also after the KDC was away. */
  public UserGroupInformation keepLoggedIn(Configuration hadoop) throws IOException {
    Configuration eager = new Configuration(hadoop);
    eager.setLong(
        CommonConfigurationKeysPublic.HADOOP_KERBEROS_MIN_SECONDS_BEFORE_RELOGIN,
        RENEWAL_CHECK.toSeconds());
    UserGroupInformation.setConfiguration(eager);
    UserGroupInformation user = logIn();
    Renewal.start("the Kerberos ticket", RENEWAL_CHECK, user::checkTGTAndReloginFromKeytab);
    return user;
  }

  /** Asks the KDC for a ticket. */
  public UserGroupInformation logIn() throws IOException {
    if (!UserGroupInformation.isSecurityEnabled()) {
      throw new IOException(
          "%s is set, but hadoop.security.authentication is not kerberos; check HADOOP_CONF_DIR"
              .formatted(KerberosSettings.PRINCIPAL.key()));
    }
    try {
      return UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, file.toString());
    } catch (IOException e) {
      throw KerberosAdvice.explained("Cannot log in as " + principal, e);
    }
  }
}
