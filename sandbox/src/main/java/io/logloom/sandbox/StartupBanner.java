package io.logloom.sandbox;

import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** What the console shows once the sandbox is ready: where things are, and what to try. */
final class StartupBanner {
  private final List<String> places = new ArrayList<>();
  private final List<String> suggestions = new ArrayList<>();
  private final List<String> open = new ArrayList<>();
  private final Settings settings;
  private String storeSuffix = "";

  StartupBanner(SandboxDirectory directory, Settings settings) throws IOException {
    this.settings = settings;
    if (!PrivateDirectory.isPrivate(directory.root())) {
      leftOpen("all its files, as their file system keeps no permissions");
    }
    add("Its own log", directory.resolve("sandbox.log"));
    add("Kafka", settings.get(KafkaSettings.BROKERS));
  }

  void describe(MiniCluster cluster) {
    storeSuffix = " in HDFS";
    add("YARN", cluster.resourceManagerPage());
    add("Site files", cluster.confDirectory());
    leftOpen("the ports that jobs and collectors open in YARN");
  }

  void describe(SecureCluster security, MiniCluster cluster) {
    EmbeddedKdc kdc = security.kdc();
    String user = EmbeddedKdc.USERS.get(0);
    add("Keytabs", kdc.resolve(""));
    suggestions.add("export KRB5_CONFIG=" + kdc.configuration());
    suggestions.add(
        "export HADOOP_CONF_DIR=%s LOGLOOM_CONF_DIR=%1$s".formatted(cluster.confDirectory()));
    suggestions.add("export LOGLOOM_KAFKA_CONFIG=" + new SecureKafka(kdc).clientFile());
    suggestions.add("bin/logloom master start && bin/logloom doctor");
    suggestions.add("kinit -kt %s %s".formatted(kdc.keytab(user), user));
    suggestions.add("echo hello | bin/logloom import - --app first --program try");
  }

  void describe(URI master, boolean demo) {
    add("Stored logs", settings.get(StoreSettings.ROOT) + storeSuffix);
    add("Master", master);
    add("Web UI", master.resolve("/"));
    settings
        .get(CollectorSettings.SYSLOG_PORT)
        .ifPresent(port -> add("Syslog", Ports.HOST + ":" + port + ", over UDP and TCP"));
    if (master.getPort() != SandboxOptions.DEFAULT_PORT) {
      suggestions.add("export LOGLOOM_URL=" + master);
    }
    suggestions.add("bin/logloom status");
    if (demo) {
      add("Demo", "%s, in %d instances".formatted(Demo.STREAM, Demo.INSTANCES));
      suggestions.add("bin/logloom logs %s --follow".formatted(Demo.STREAM));
      suggestions.add("bin/logloom logs %s --level ERROR --format json".formatted(Demo.STREAM));
    } else {
      suggestions.add("echo hello | bin/logloom import - --app first --program try");
      suggestions.add("bin/logloom logs default/first");
    }
  }

  /** Names what other users cannot be kept from. */
  void leftOpen(String what) {
    open.add(what);
  }

  private void add(String what, Object where) {
    places.add("  %-12s %s".formatted(what, where));
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(List.of("The sandbox is ready. Ctrl-C stops it."));
    lines.addAll(places);
    if (!open.isEmpty()) {
      lines.add("Still open to this machine's other users: " + String.join("; ", open) + ".");
    }
    if (!suggestions.isEmpty()) {
      lines.add("Try, in another terminal:");
      suggestions.forEach(command -> lines.add("  " + command));
    }
    return String.join("\n", lines);
  }
}
