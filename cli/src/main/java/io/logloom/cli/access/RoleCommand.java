package io.logloom.cli.access;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Table;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Role;
import io.logloom.client.api.AccessApi.RoleList;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "role", description = "Gives rights to users and groups.")
public final class RoleCommand {
  /** What is added to a role, or taken from it. */
  static final class Change {
    @Mixin final MasterOptions master = new MasterOptions();

    @Parameters(index = "0", paramLabel = "ROLE")
    String role = "";

    @Parameters(
        index = "1..*",
        paramLabel = "GRANT",
        description = "read, write, operate, audit or run, then :* or :SCOPE; or admin.")
    List<String> grants = new ArrayList<>();

    @Option(names = "--user", paramLabel = "NAME")
    List<String> users = new ArrayList<>();

    @Option(names = "--group", paramLabel = "NAME", description = "A group in Hadoop's mapping.")
    List<String> groups = new ArrayList<>();

    void send(String action, Query query) {
      String path = "/v3/roles/" + Query.segment(role) + "/" + action;
      query.addAll("grant", grants).addAll("user", users).addAll("group", groups);
      print(master.client().post(path, query, RoleList.class));
    }
  }

  @Command(name = "list", description = "Lists the roles.")
  void list(@Mixin MasterOptions master) {
    print(master.client().get("/v3/roles", new Query(), RoleList.class));
  }

  @Command(name = "add", description = "Adds grants, users and groups to a role, which may be new.")
  void add(
      @Mixin Change change,
      @Option(names = "--share", description = "Lets them into a namespace that is a person's.")
          boolean share) {
    change.send("add", new Query().add("share", share));
  }

  @Command(
      name = "remove",
      description = "Takes grants, users or groups from a role; with none, removes it.")
  void remove(@Mixin Change change) {
    change.send("remove", new Query());
  }

  private static void print(RoleList answer) {
    Table table = new Table("ROLE", "GRANTS", "USERS", "GROUPS");
    for (Role role : answer.roles()) {
      table.add(
          role.name(),
          String.join(" ", role.grants()),
          String.join(",", role.users()),
          String.join(",", role.groups()));
    }
    table.print();
  }
}
