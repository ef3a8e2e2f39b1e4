package io.logloom.cli.store;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.Query;
import picocli.CommandLine.Command;

@Command(
    name = "flush",
    description = "Seals everything received so far, so that other engines can read it.")
public final class FlushCommand extends MasterCommand implements Runnable {
  @Override
  public void run() {
    master.client().post("/v3/flush", new Query());
    System.err.println("Everything received so far is sealed.");
  }
}
