package io.logloom.cli.store;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.StreamUsage;
import io.logloom.client.api.StoreApi.Usage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom usage}. */
@Command(name = "usage", description = "Shows what each stream has stored, the largest first.")
public final class UsageCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "SCOPE",
      description = "namespace[/application[/program]].")
  @Nullable String scope;

  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  @Override
  public void run() {
    JsonObject usage = master.client().get("/v3/usage", new Query().add("scope", scope));

    Notices.print(usage);
    StandardOutput out = new StandardOutput();
    if (format == Format.JSON) {
      usage.objects("streams").forEach(stream -> out.println(stream.toString()));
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
    out.println(table.toString());
  }
}
