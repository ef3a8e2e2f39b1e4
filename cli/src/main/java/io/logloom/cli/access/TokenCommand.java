package io.logloom.cli.access;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom token}. */
@Command(name = "token", description = "Creates, lists and revokes tokens.")
public final class TokenCommand {
  @Command(name = "create", description = "Prints a new token, which cannot be shown again.")
  void create(
      @Mixin MasterOptions master,
      @Option(
              names = "--service",
              paramLabel = "NAME",
              description = "For a program, with exactly these grants.")
          @Nullable String service,
      @Option(names = "--user", paramLabel = "NAME", description = "For a person other than you.")
          @Nullable String user,
      @Option(names = "--for", paramLabel = "LENGTH", description = "How long it lasts (30d).")
          @Nullable String life,
      @Option(
              names = "--share",
              description = "Lets a service into a namespace that is a person's.")
          boolean share,
      @Parameters(
              paramLabel = "GRANT",
              description =
                  "Such as write:shop. A person's token without any has all their rights.")
          @Nullable List<String> grants) {
    Query query =
        new Query()
            .add("service", service)
            .add("user", user)
            .add("for", life)
            .add("share", share)
            .addAll("grant", grants == null ? List.of() : grants);
    JsonObject issued = master.client().post("/v3/tokens", query);
    System.err.println(
        "logloom: token "
            + issued.text("id")
            + " of "
            + issued.text("name")
            + " lasts until "
            + issued.text("expires"));
    new StandardOutput().println(issued.text("token"));
  }

  @Command(name = "list", description = "Lists your tokens, or for an admin all.")
  void list(@Mixin MasterOptions master) {
    Table table = new Table("ID", "NAME", "KIND", "EXPIRES", "ISSUER", "GRANTS");
    for (JsonObject token : master.client().get("/v3/tokens", new Query()).objects("tokens")) {
      String grants = String.join(" ", token.texts("grants"));
      boolean unlimited = !token.text("kind").equals("SERVICE") && grants.equals("admin");
      table.add(
          token.text("id"),
          token.text("name"),
          token.text("kind").toLowerCase(Locale.ROOT),
          token.text("expires"),
          token.text("issuer"),
          unlimited ? "(by their roles)" : grants);
    }
    new StandardOutput().println(table.toString());
  }

  @Command(name = "revoke", description = "Ends a token, and the reads that it began.")
  void revoke(@Mixin MasterOptions master, @Parameters(paramLabel = "ID") String id) {
    if (!id.matches("[0-9a-f]{16}")) {
      throw new LogloomException(
          LogloomException.BAD_INPUT, "Give the token's id, as 'logloom token list' shows it");
    }
    JsonObject token = master.client().post("/v3/tokens/" + id + "/revoke", new Query());
    new StandardOutput().println("Revoked the token " + id + " of " + token.text("name"));
  }
}
