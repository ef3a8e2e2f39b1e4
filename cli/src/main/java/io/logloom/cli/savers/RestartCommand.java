package io.logloom.cli.savers;

import io.logloom.cli.MasterOptions;
import io.logloom.client.Services;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code logloom restart}. */
@Command(
    name = "restart",
    description = "Restarts the savers one at a time, and waits until they are back.")
public final class RestartCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(
      paramLabel = "INSTANCE",
      arity = "0..1",
      description = "Only this saver, by its number in 'logloom status'.")
  @Nullable Integer instance;

  @Override
  public void run() {
    Services services = master.logloom().services();
    ScaleCommand.report(
        instance == null
            ? services.restart(Services.SAVER)
            : services.restart(Services.SAVER, instance));
  }
}
