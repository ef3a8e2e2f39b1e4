package io.logloom.cli.sending;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.client.Query;
import io.logloom.client.api.FilesApi.AgentPath;
import io.logloom.client.api.FilesApi.AgentPaths;
import io.logloom.fileinput.follow.WatchedPath;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands for the master's list of what agents follow. Each prints the list. */
final class AgentPathCommands {
  private static final String ROUTE = "/v3/agents/paths";

  private AgentPathCommands() {}

  /** Names an entry of the list. */
  static final class Entry {
    @Parameters(paramLabel = "PATH", description = "A file, a directory or a wildcard pattern.")
    String path = "";

    @Option(
        names = "--hosts",
        paramLabel = "PATTERN",
        description = "The hosts whose agents follow it, as in 'worker*'. The default is all.")
    String hosts = "*";

    Query query() {
      return new Query().add("path", path).add("hosts", hosts);
    }
  }

  @Command(name = "add", description = "Has the agents follow a path, within seconds.")
  static final class Add extends MasterCommand implements Runnable {
    @Mixin Entry entry = new Entry();
    @Mixin FileOptions options = new FileOptions();

    @Override
    public void run() {
      // Validates the path and options here, so that agents do not reject them later.
      new WatchedPath(entry.path, options.given(), List.of(), warning -> {});
      Query query = entry.query();
      options.given().forEach(query::add);
      print(master.client().post(ROUTE, query, AgentPaths.class));
    }
  }

  @Command(name = "remove", description = "Takes a path off the master's list.")
  static final class Remove extends MasterCommand implements Runnable {
    @Mixin Entry entry = new Entry();

    @Override
    public void run() {
      print(master.client().post(ROUTE + "/remove", entry.query(), AgentPaths.class));
    }
  }

  @Command(name = "list", description = "Shows the master's list. 'status' shows the agents.")
  static final class Show extends MasterCommand implements Runnable {
    @Override
    public void run() {
      print(master.client().get(ROUTE, new Query(), AgentPaths.class));
    }
  }

  private static void print(AgentPaths list) {
    Table table = new Table("PATH", "HOSTS", "OPTIONS");
    for (AgentPath entry : list.paths()) {
      table.add(entry.path(), entry.hosts(), String.join(" ", entry.options()));
    }
    table.print();
  }
}
