package io.logloom.cli.access;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Identity;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code logloom whoami}. */
@Command(name = "whoami", description = "Shows who the master takes you for, and your rights.")
public final class WhoamiCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public void run() {
    Identity caller = master.client().get("/v3/whoami", new Query(), Identity.class);
    new StandardOutput().println(caller.name() + ": " + String.join(" ", caller.grants()));
    caller.notes().forEach(Notices::note);
  }
}
