package io.logloom.cli.store;

import io.logloom.cli.common.MasterOptions;
import io.logloom.client.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code logloom flush}. */
@Command(
    name = "flush",
    description = "Seals everything received so far, so that other engines can read it.")
public final class FlushCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public void run() {
    master.client().post("/v3/flush", new Query());
    System.err.println("Everything received so far is sealed.");
  }
}
