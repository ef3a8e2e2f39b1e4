package io.logloom.cli.access;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code logloom whoami}. */
@Command(name = "whoami", description = "Shows who the master takes you for, and your rights.")
public final class WhoamiCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public void run() {
    JsonObject caller = master.client().get("/v3/whoami", new Query());
    new StandardOutput()
        .println(caller.text("name") + ": " + String.join(" ", caller.texts("grants")));
    Notices.print(caller);
  }
}
