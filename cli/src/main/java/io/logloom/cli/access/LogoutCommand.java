package io.logloom.cli.access;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.SessionFile;
import io.logloom.client.Query;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "logout", description = "Ends the session that 'logloom login' began.")
public final class LogoutCommand extends MasterCommand implements Runnable {
  @Override
  public void run() {
    String url = master.anonymous().url();
    SessionFile file = SessionFile.of(url);
    Optional<String> session = file.read();
    if (session.isEmpty()) {
      println("You are not signed in at " + url + ".");
      return;
    }
    // The file stays if this fails, so that the session can still be revoked later.
    MasterOptions.clientOf(url, session.get()).post("/v3/session/end", new Query());
    file.delete();
    println("Signed out of " + url + ".");
  }
}
