package io.logloom.master.api.health;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.ZnodeProtection;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.kerberos.Keytab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermission;
import org.apache.hadoop.security.UserGroupInformation;

/** The doctor's extra checks on a Kerberos cluster, for mistakes that would show late or never. */
record KerberosChecks(Settings settings, Coordination coordination) {
  void runIn(CheckRunner runner) throws InterruptedException {
    runner.check("Kerberos", this::login, "Try 'kinit -kt' with that keytab.");
    runner.check("Keytab", this::keytab, "Give it mode 600, and export new keys.");
    runner.check("Znode ACLs", this::znodes, "Restart the master, which sets them.");
    runner.check(
        "Kafka login",
        this::kafka,
        "Use a SASL_SSL listener, and say so in kafka.client.security.protocol.");
  }

  /** The master's own ticket outlives a keytab that has gone bad, but the next saver's does not. */
  private String login() throws IOException {
    UserGroupInformation user = Keytab.of(settings).orElseThrow().logIn();
    return "%s logs in, as the user %s".formatted(user.getUserName(), user.getShortUserName());
  }

  private String keytab() throws IOException {
    Keytab keytab = Keytab.of(settings).orElseThrow();
    if (Files.getPosixFilePermissions(keytab.file()).contains(PosixFilePermission.OTHERS_READ)) {
      throw new IOException("everyone can read " + keytab.file());
    }
    return keytab.file() + " is closed to others";
  }

  private String znodes() throws IOException {
    if (ZnodeProtection.isOpen(coordination)) {
      throw new IOException("everyone can change our root znode");
    }
    return "the root znode is closed to others";
  }

  private String kafka() throws IOException {
    String protocol = KafkaSettings.protocol(settings);
    if (protocol.equals("PLAINTEXT")) {
      throw new IOException(
          "Kafka is used without a login, so anyone can read and write logs there");
    }
    return "Kafka is used over " + protocol;
  }
}
