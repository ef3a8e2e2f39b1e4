package io.logloom.cli.savers;

import io.logloom.cli.MasterOptions;
import io.logloom.client.Services;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom scale}. */
@Command(name = "scale", description = "Sets the number of savers, and waits until they run.")
public final class ScaleCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(
      paramLabel = "N",
      description = "From 1 to the partition count and log.saver.max.instances.")
  long count;

  @Option(names = "--no-wait", description = "Returns once the request is stored.")
  boolean noWait;

  @Override
  public void run() {
    report(master.logloom().services().scale(Services.SAVER, count, !noWait));
  }

  static void report(Services.Instances instances) {
    System.err.printf(
        "%s of %s savers are running.%n", instances.provisioned(), instances.requested());
  }
}
