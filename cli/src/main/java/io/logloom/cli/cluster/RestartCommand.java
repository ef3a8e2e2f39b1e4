package io.logloom.cli.cluster;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.Services;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restart",
    description = "Restarts the savers one at a time, and waits until they are back.")
public final class RestartCommand extends MasterCommand implements Runnable {
  @Mixin final ServiceOption service = new ServiceOption();

  @Parameters(
      paramLabel = "INSTANCE",
      arity = "0..1",
      description = "Only this one, by its number in 'logloom status'.")
  @Nullable Integer instance;

  @Override
  public void run() {
    Services services = master.logloom().services();
    service.report(
        instance == null
            ? services.restart(service.name())
            : services.restart(service.name(), instance));
  }
}
