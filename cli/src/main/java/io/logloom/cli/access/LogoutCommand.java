package io.logloom.cli.access;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.SessionFile;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Query;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code logloom logout}. */
@Command(name = "logout", description = "Ends the session that 'logloom login' began.")
public final class LogoutCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public void run() {
    String url = master.anonymous().url();
    SessionFile file = SessionFile.of(url);
    Optional<String> session = file.read();
    if (session.isEmpty()) {
      new StandardOutput().println("You are not signed in at " + url + ".");
      return;
    }
    // The file stays if this fails, so that the session can still be revoked later.
    MasterOptions.clientOf(url, session.get()).post("/v3/session/end", new Query());
    file.delete();
    new StandardOutput().println("Signed out of " + url + ".");
  }
}
