package io.logloom.cli.access;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.JsonObject.required;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Table;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Token;
import io.logloom.client.api.AccessApi.TokenList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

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
    Token issued = master.client().post("/v3/tokens", query, Token.class);
    Notices.note(
        "token %s of %s lasts until %s".formatted(issued.id(), issued.name(), issued.expires()));
    println(required(issued.token(), "token"));
  }

  @Command(name = "list", description = "Lists your tokens, or for an admin all.")
  void list(@Mixin MasterOptions master) {
    Table table = new Table("ID", "NAME", "KIND", "EXPIRES", "ISSUER", "GRANTS");
    for (Token token : master.client().get("/v3/tokens", new Query(), TokenList.class).tokens()) {
      String grants = String.join(" ", token.grants());
      boolean unlimited = !token.kind().equals("SERVICE") && grants.equals("admin");
      table.add(
          token.id(),
          token.name(),
          token.kind().toLowerCase(Locale.ROOT),
          token.expires(),
          token.issuer(),
          unlimited ? "(by their roles)" : grants);
    }
    table.print();
  }

  @Command(name = "revoke", description = "Ends a token, and the reads that it began.")
  void revoke(@Mixin MasterOptions master, @Parameters(paramLabel = "ID") String id) {
    if (!id.matches("[0-9a-f]{16}")) {
      throw badInput("Give the token's id, as 'logloom token list' shows it");
    }
    Token token = master.client().post("/v3/tokens/" + id + "/revoke", new Query(), Token.class);
    println("Revoked the token " + id + " of " + token.name());
  }
}
