package io.logloom.cli.store;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.Query;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "delete",
    description = "Deletes the events of a scope that have been received so far.")
public final class DeleteCommand extends MasterCommand implements Runnable {
  @Mixin final RemovalOptions removal = new RemovalOptions();

  @Parameters(paramLabel = "SCOPE", description = "namespace[/application[/program]].")
  String scope = "";

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Only what was received before this: an age such as 3d, or an ISO time.")
  @Nullable String until;

  @Override
  public void run() {
    // Going on with nothing to delete would delete, unconfirmed, what arrives meanwhile.
    removal.run(
        master.client(),
        "/v3/delete",
        () -> new Query().add("scope", scope).add("until", until),
        RemovalOptions.IfNothing.STOP);
  }
}
