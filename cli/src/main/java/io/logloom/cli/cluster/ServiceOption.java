package io.logloom.cli.cluster;

import io.logloom.client.LogloomException;
import io.logloom.client.Services;
import picocli.CommandLine.Option;

/** Whether a command is about the savers, the collectors or the harvesters. */
final class ServiceOption {
  @Option(names = "--collectors", description = "The collectors in YARN, instead of the savers.")
  boolean collectors;

  @Option(names = "--harvesters", description = "The harvesters, instead of the savers.")
  boolean harvesters;

  String name() {
    if (collectors && harvesters) {
      throw LogloomException.badInput("Give --collectors or --harvesters, not both");
    }
    return collectors ? Services.COLLECTOR : harvesters ? Services.HARVESTER : Services.SAVER;
  }

  void report(Services.Instances instances) {
    System.err.printf(
        "%s of %s %s are running.%n",
        instances.provisioned(),
        instances.requested(),
        collectors || harvesters ? name() + "s" : "savers");
  }
}
