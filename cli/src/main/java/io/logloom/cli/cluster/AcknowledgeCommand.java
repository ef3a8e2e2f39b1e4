package io.logloom.cli.cluster;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.Acknowledged;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom acknowledge}. */
@Command(
    name = "acknowledge",
    description = "Accepts the loss in a gap, so that it no longer makes reads incomplete.")
public final class AcknowledgeCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(paramLabel = "GAP", description = "An id that 'logloom status' lists.")
  List<String> ids = List.of();

  @Option(names = "--all", description = "Every gap that there is now.")
  boolean all;

  @Override
  public void run() {
    List<String> added =
        master
            .client()
            .post(
                "/v3/gaps/acknowledge",
                new Query().addAll("id", ids).add("all", all),
                Acknowledged.class)
            .acknowledged();
    new StandardOutput()
        .println(
            added.isEmpty()
                ? "There was nothing new to acknowledge."
                : "Acknowledged " + String.join(" ", added));
  }
}
