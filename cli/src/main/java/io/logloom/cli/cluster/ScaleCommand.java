package io.logloom.cli.cluster;

import io.logloom.cli.common.MasterCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "scale", description = "Sets the number of savers, and waits until they run.")
public final class ScaleCommand extends MasterCommand implements Runnable {
  @Mixin final ServiceOption service = new ServiceOption();

  @Parameters(
      paramLabel = "N",
      description = "Savers: from 1 to the partition count and log.saver.max.instances.")
  long count;

  @Option(names = "--no-wait", description = "Returns once the request is stored.")
  boolean noWait;

  @Override
  public void run() {
    service.report(master.logloom().services().scale(service.name(), count, !noWait));
  }
}
