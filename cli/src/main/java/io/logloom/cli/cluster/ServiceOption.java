package io.logloom.cli.cluster;

import io.logloom.client.Services;
import picocli.CommandLine.Option;

/** Whether a command is about the savers or the collectors. */
final class ServiceOption {
  @Option(names = "--collectors", description = "The collectors in YARN, instead of the savers.")
  boolean collectors;

  String name() {
    return collectors ? Services.COLLECTOR : Services.SAVER;
  }

  void report(Services.Instances instances) {
    System.err.printf(
        "%s of %s %s are running.%n",
        instances.provisioned(), instances.requested(), collectors ? "collectors" : "savers");
  }
}
