package io.logloom.cli.store;

import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.RetentionList;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "retention",
    description = "Shows how long events are kept, or changes it for a scope.")
public final class RetentionCommand extends MasterCommand implements Runnable {
  @Mixin final RemovalOptions removal = new RemovalOptions();

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "SCOPE",
      description = "namespace[/application[/program]]. The narrowest rule applies.")
  @Nullable String scope;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "DAYS",
      description = "Days from receipt, or 'reset' to remove the scope's rule.")
  @Nullable String days;

  @Option(
      names = "--new",
      description = "For a scope that has not logged yet, and has nearly the name of one that has.")
  boolean isNew;

  @Override
  public void run() {
    if (scope == null) {
      RetentionList retention =
          master.client().get("/v3/retention", new Query(), RetentionList.class);
      Table table = new Table("SCOPE", "DAYS");
      table.add("(default)", retention.days());
      retention.rules().forEach(rule -> table.add(rule.scope(), rule.days()));
      table.print();
    } else if (days == null) {
      throw badInput(
          "Give the DAYS to keep " + scope + ", or 'reset'; without a scope, the rules are listed");
    } else {
      boolean reset = days.equals("reset");
      removal.run(
          master.client(),
          reset ? "/v3/retention/reset" : "/v3/retention",
          () -> new Query().add("scope", scope).add("days", reset ? null : days).add("new", isNew),
          RemovalOptions.IfNothing.GO_AHEAD);
    }
  }
}
