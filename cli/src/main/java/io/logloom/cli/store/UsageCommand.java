package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.StreamUsage;
import io.logloom.client.api.StoreApi.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "usage", description = "Shows what each stream has stored, the largest first.")
public final class UsageCommand extends MasterCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "SCOPE",
      description = "namespace[/application[/program]].")
  @Nullable String scope;

  @Mixin final FormatOption format = new FormatOption();

  @Override
  public void run() {
    JsonObject usage = master.client().get("/v3/usage", new Query().add("scope", scope));

    Notices.print(usage);
    if (format.isJson()) {
      usage.objects("streams").forEach(stream -> println(stream.toString()));
      return;
    }
    List<StreamUsage> streams = usage.as(Usage.class).streams();
    Table table = new Table("STREAM", "EVENTS", "SIZE", "FIRST RECEIVED", "KEPT (DAYS)");
    for (StreamUsage stream : streams) {
      table.add(
          stream.stream(),
          Quantities.count(stream.events()),
          Quantities.size(stream.bytes()),
          stream.firstReceived(),
          stream.days());
    }
    table.add(
        "total",
        Quantities.count(streams.stream().mapToLong(StreamUsage::events).sum()),
        Quantities.size(streams.stream().mapToLong(StreamUsage::bytes).sum()));
    table.print();
  }
}
