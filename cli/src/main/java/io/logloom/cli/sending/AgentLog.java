package io.logloom.cli.sending;

import io.logloom.client.print.Terminal;
import io.logloom.fileinput.follow.Agent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Prints the agent's own log to standard error. */
final class AgentLog implements Agent.Listener {
  @Override
  public void info(String message) {
    print("INFO", message);
  }

  @Override
  public void warn(String message) {
    print("WARN", message);
  }

  private static void print(String level, String message) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    System.err.println(now + " " + level + " agent: " + Terminal.printable(message));
  }
}
