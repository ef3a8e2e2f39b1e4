package io.logloom.cli.access;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Identity;
import picocli.CommandLine.Command;

@Command(name = "whoami", description = "Shows who the master takes you for, and your rights.")
public final class WhoamiCommand extends MasterCommand implements Runnable {
  @Override
  public void run() {
    Identity caller = master.client().get("/v3/whoami", new Query(), Identity.class);
    println(caller.name() + ": " + String.join(" ", caller.grants()));
    caller.notes().forEach(Notices::note);
  }
}
