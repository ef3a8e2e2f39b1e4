package io.logloom.sandbox;

import io.logloom.master.cluster.Installation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code logloom sandbox}. */
@Command(
    name = "logloom sandbox",
    sortOptions = false,
    description = "Runs all of Logloom on this machine, on loopback only, until Ctrl-C.")
final class SandboxOptions {
  static final int DEFAULT_PORT = 11015;

  @Option(names = "--yarn", description = "Adds a small HDFS and YARN, with real containers.")
  boolean yarn;

  @Option(names = "--demo", description = "Starts a program that logs, and shows what to try.")
  boolean demo;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description =
          "Where the data is kept. The default is data/sandbox or data/sandbox-yarn in the"
              + " installation, or in ~/.local/state/logloom if that is read-only.")
  @Nullable Path directory;

  @Option(names = "--port", paramLabel = "PORT", description = "The default is 11015.")
  int port = DEFAULT_PORT;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Changes a setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--no-master",
      description = "With --yarn, runs only the cluster, for trying 'logloom master' on it.")
  boolean noMaster;

  @Option(
      names = "--kerberos",
      arity = "0..1",
      fallbackValue = "86400",
      paramLabel = "SECONDS",
      description =
          "Like --yarn --no-master, with a KDC and every server secured. Tickets and tokens last"
              + " this long, a day by default.")
  void setKerberos(int seconds) {
    kerberosLifetime = Duration.ofSeconds(seconds);
    yarn = true;
    noMaster = true;
  }

  @Nullable Duration kerberosLifetime;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  Path directory(Installation installation) {
    return directory != null ? directory : installation.state().resolve("data/" + defaultName());
  }

  private String defaultName() {
    if (kerberosLifetime != null) {
      return "sandbox-kerberos";
    }
    return yarn ? "sandbox-yarn" : "sandbox";
  }
}
