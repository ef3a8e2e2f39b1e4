package io.logloom.coordination.security;

import static java.util.Map.entry;
import static javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag.REQUIRED;

import io.logloom.publish.RetryingLoginModule;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/**
 * The identity of this JVM's ZooKeeper sessions: none, the service, or one run. It is global
 * because Twill opens sessions of its own, and JAAS has one configuration.
 */
public final class ZooKeeperIdentity {
  private static final String JAAS_SECTION = "LogloomZooKeeper";

  private static volatile boolean service;
  private static volatile @Nullable RunPassword run;

  private ZooKeeperIdentity() {}

  /** {@code serverName} is the first part of the servers' principals. */
  public static void becomeService(String principal, Path keytab, String serverName) {
    Configuration.setConfiguration(new KeytabSection(principal, keytab));
    System.setProperty(ZKClientConfig.LOGIN_CONTEXT_NAME_KEY, JAAS_SECTION);
    System.setProperty(ZKClientConfig.ZK_SASL_CLIENT_USERNAME, serverName);
    // With the default of a minute, ZooKeeper fails to renew a ticket that is about as short.
    System.setProperty("zookeeper.kerberos.minReLoginTimeMs", "5000");
    service = true;
  }

  public static void becomeRun(RunPassword password) {
    run = password;
  }

  /** Prepares a session. Anyone may read the znodes below {@code collectorsPath}. */
  public static CuratorFrameworkFactory.Builder builder(String collectorsPath) {
    CuratorFrameworkFactory.Builder builder = CuratorFrameworkFactory.builder();
    runPassword()
        .ifPresent(password -> builder.authorization(RunPassword.SCHEME, password.bytes()));
    return service ? builder.aclProvider(new ServiceAcls(collectorsPath)) : builder;
  }

  static Optional<RunPassword> runPassword() {
    return Optional.ofNullable(run);
  }

  static boolean isNobody() {
    return !service && run == null;
  }

  /** Adds our section to the JVM's JAAS configuration. */
  private static final class KeytabSection extends Configuration {
    private final Configuration others = Configuration.getConfiguration();
    private final AppConfigurationEntry login;

    KeytabSection(String principal, Path keytab) {
      Map<String, String> options =
          Map.ofEntries(
              entry("principal", principal),
              entry("keyTab", keytab.toString()),
              entry("useKeyTab", "true"),
              entry("doNotPrompt", "true"));
      login = new AppConfigurationEntry(RetryingLoginModule.class.getName(), REQUIRED, options);
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String section) {
      return section.equals(JAAS_SECTION)
          ? new AppConfigurationEntry[] {login}
          : others.getAppConfigurationEntry(section);
    }
  }
}
