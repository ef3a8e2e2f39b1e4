package io.logloom.sandbox;

import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * What {@code --kerberos} changes in ZooKeeper, Hadoop and Logloom. Hadoop has one login for a JVM,
 * which here is its daemons', so the master has to be a process of its own.
 *
 * @param lifetime of tickets and of delegation tokens
 */
record SecureCluster(EmbeddedKdc kdc, Duration lifetime) {
  private static final String HADOOP = "hadoop";

  Map<String, String> logloomSettings() {
    Map<String, String> settings = new HashMap<>();
    settings.put(KerberosSettings.PRINCIPAL.key(), EmbeddedKdc.principal(EmbeddedKdc.SERVICE));
    settings.put(KerberosSettings.KEYTAB.key(), kdc.keytab(EmbeddedKdc.SERVICE).toString());
    settings.put(CollectorSettings.INSTANCES.key(), "1");
    settings.put(CollectorSettings.BIND_PORT.key(), "0");
    new SecureKafka(kdc)
        .client()
        .forEach((key, value) -> settings.put(KafkaSettings.CLIENT_PREFIX + key, value));
    return settings;
  }

  /** To be called before the server starts. */
  void secureZooKeeper() throws IOException {
    String jaas = "Server {\n  %s\n};\n".formatted(kdc.acceptor("zookeeper"));
    System.setProperty(
        "java.security.auth.login.config",
        Files.writeString(kdc.resolve("zookeeper.jaas"), jaas).toString());
    System.setProperty(
        "zookeeper.authProvider.1", "org.apache.zookeeper.server.auth.SASLAuthenticationProvider");
    System.setProperty("zookeeper.kerberos.removeHostFromPrincipal", "true");
    System.setProperty("zookeeper.kerberos.removeRealmFromPrincipal", "true");
  }

  /** For the site files, which daemons and clients share. */
  Map<String, String> hadoopSettings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("hadoop.proxyuser.%s.hosts".formatted(EmbeddedKdc.SERVICE), Ports.HOST);
    settings.put(
        "hadoop.proxyuser.%s.users".formatted(EmbeddedKdc.SERVICE),
        String.join(",", EmbeddedKdc.USERS));
    settings.put(
        "hadoop.user.group.static.mapping.overrides",
        "hadoop=hadoop;logloom=logloom;alice=users;bob=users;dr.who=");
    for (String daemon : new String[] {"dfs.namenode", "dfs.datanode"}) {
      settings.put(daemon + ".kerberos.principal", EmbeddedKdc.principal(HADOOP));
      settings.put(daemon + ".keytab.file", kdc.keytab(HADOOP).toString());
    }
    settings.put("yarn.resourcemanager.principal", EmbeddedKdc.principal(HADOOP));
    settings.put("yarn.nodemanager.principal", EmbeddedKdc.principal(HADOOP));
    settings.put("yarn.acl.enable", "true");
    settings.put("yarn.admin.acl", HADOOP);
    settings.put("dfs.web.authentication.kerberos.principal", EmbeddedKdc.principal("HTTP"));
    settings.put("dfs.web.authentication.kerberos.keytab", kdc.keytab("HTTP").toString());
    settings.put("dfs.block.access.token.enable", "true");
    for (String limit : new String[] {"renew-interval", "max-lifetime"}) {
      settings.put("dfs.namenode.delegation.token." + limit, Long.toString(lifetime.toMillis()));
      settings.put(
          "yarn.resourcemanager.delegation.token." + limit, Long.toString(lifetime.toMillis()));
    }
    return settings;
  }

  /** Makes this JVM Hadoop's daemons, and returns what they need beyond the site files. */
  Map<String, String> logInAsHadoop() throws IOException {
    Map<String, String> settings = hadoopSettings();
    // The DataNode has neither privileged ports nor a certificate.
    settings.put("ignore.secure.ports.for.testing", "true");
    settings.put("hadoop.kerberos.min.seconds.before.relogin", "1");
    settings.put("hadoop.kerberos.keytab.login.autorenewal.enabled", "true");
    // Stands in for the nodes' /etc/krb5.conf.
    settings.put(
        "yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS",
        "-Djava.security.krb5.conf=" + kdc.configuration());
    Configuration hadoop = new Configuration();
    settings.forEach(hadoop::set);
    UserGroupInformation.setConfiguration(hadoop);
    UserGroupInformation.loginUserFromKeytab(
        EmbeddedKdc.principal(HADOOP), kdc.keytab(HADOOP).toString());
    return settings;
  }

  /** What an admin would create in HDFS. */
  static void createDirectories(Configuration hadoop, String serviceDirectory) throws IOException {
    try (FileSystem hdfs = FileSystem.newInstance(hadoop)) {
      give(hdfs, serviceDirectory, EmbeddedKdc.SERVICE, "755");
      give(hdfs, "/tmp", HADOOP, "1777");
      // Aggregated logs inherit this group, which lets the harvester read them.
      give(hdfs, YarnConfiguration.DEFAULT_NM_REMOTE_APP_LOG_DIR, HADOOP, "1777");
      hdfs.setOwner(
          new Path(YarnConfiguration.DEFAULT_NM_REMOTE_APP_LOG_DIR), null, EmbeddedKdc.SERVICE);
      give(hdfs, "/user", HADOOP, "755");
      for (String user : EmbeddedKdc.USERS) {
        give(hdfs, "/user/" + user, user, "700");
      }
    }
  }

  private static void give(FileSystem hdfs, String directory, String owner, String mode)
      throws IOException {
    Path path = new Path(directory);
    hdfs.mkdirs(path);
    hdfs.setPermission(path, new FsPermission(mode));
    hdfs.setOwner(path, owner, null);
  }
}
