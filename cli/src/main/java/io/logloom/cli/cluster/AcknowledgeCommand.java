package io.logloom.cli.cluster;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.Acknowledged;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "acknowledge",
    description = "Accepts the loss in a gap, so that it no longer makes reads incomplete.")
public final class AcknowledgeCommand extends MasterCommand implements Runnable {
  @Parameters(paramLabel = "GAP", description = "An id that 'logloom status' lists.")
  List<String> ids = List.of();

  @Option(names = "--all", description = "Every gap that there is now.")
  boolean all;

  @Override
  public void run() {
    Query query = new Query().addAll("id", ids).add("all", all);
    List<String> added =
        master.client().post("/v3/gaps/acknowledge", query, Acknowledged.class).acknowledged();
    println(
        added.isEmpty()
            ? "There was nothing new to acknowledge."
            : "Acknowledged " + String.join(" ", added));
  }
}
