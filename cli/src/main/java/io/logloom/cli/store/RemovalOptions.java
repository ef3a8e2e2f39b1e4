package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.Removal;
import java.io.Console;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The options of a change that may delete events, and the confirmation that it asks for. */
final class RemovalOptions {
  @Option(names = "--dry-run", description = "Only shows what would be deleted.")
  boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Deletes without asking. It cannot be undone.")
  boolean yes;

  /** What to do, without {@code --yes}, when there is nothing to delete. */
  enum IfNothing {
    GO_AHEAD,
    STOP
  }

  void run(MasterClient master, String path, Supplier<Query> query, IfNothing ifNothing) {
    if (dryRun || !yes) {
      JsonObject preview = master.post(path, query.get().add("dryRun", true));
      Removal planned = preview.as(Removal.class);
      boolean harmless = planned.events() == 0 && planned.notices().isEmpty();
      if (dryRun || (harmless && ifNothing == IfNothing.STOP)) {
        print(preview);
        return;
      }
      if (!harmless) {
        print(preview);
        confirm();
      }
    }
    print(master.post(path, query.get()));
  }

  @SuppressWarnings("SystemConsoleNull") // Java 22 to 24 then read the answer from standard input.
  private static void confirm() {
    Console terminal = System.console();
    String reply =
        terminal == null
            ? ""
            : Objects.toString(terminal.readLine("This cannot be undone. Go ahead? [y/N] "), "");
    if (!reply.strip().matches("(?i)y|yes")) {
      throw badInput("Nothing was changed or deleted; add --yes to go ahead");
    }
  }

  private static void print(JsonObject answer) {
    Notices.print(answer);
    Removal removal = answer.as(Removal.class);
    long bytes = removal.bytes();
    println(
        "%s %s%s events%s"
            .formatted(
                removal.done() ? "Removed" : "Would remove",
                removal.notices().isEmpty() ? "" : "at least ",
                Quantities.count(removal.events()),
                bytes == 0 ? "" : " (at least " + Quantities.size(bytes) + ")"));
  }
}
