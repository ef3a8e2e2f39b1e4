package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.NamespaceQuota;
import io.logloom.client.api.StoreApi.QuotaList;
import io.logloom.record.QuotaLevel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code logloom quota}. */
@Command(
    name = "quota",
    description = "Shows the namespaces' daily quotas and what they dropped, or sets a quota.")
public final class QuotaCommand extends MasterCommand implements Runnable {
  @Parameters(index = "0", arity = "0..1", paramLabel = "NAMESPACE")
  @Nullable String namespace;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SIZE",
      description = "What it may store in a day, such as 10GiB, or 'off'.")
  @Nullable String size;

  @Mixin final FormatOption format = new FormatOption();

  @Override
  public void run() {
    JsonObject answer = ask();
    Notices.print(answer);
    if (format.isJson()) {
      answer.objects("quotas").forEach(quota -> println(quota.toString()));
      return;
    }
    QuotaList list = answer.as(QuotaList.class);
    if (list.quotas().isEmpty()) {
      if (list.notices().isEmpty()) {
        Notices.note(
            size != null ? namespace + " now has no quota" : "There is no quota that you may see");
      }
      return;
    }
    Table table = new Table("NAMESPACE", "QUOTA", "STORED TODAY", "TAKES", "DROPPED TODAY");
    for (NamespaceQuota quota : list.quotas()) {
      table.add(
          quota.namespace(),
          Quantities.size(quota.bytes()),
          Quantities.size(quota.storedBytes()),
          QuotaLevel.named(quota.takes()).inWords(),
          Quantities.count(quota.droppedEvents()));
    }
    table.print();
  }

  private JsonObject ask() {
    Query query = new Query().add("namespace", namespace);
    if (size == null) {
      return master.client().get("/v3/quotas", query);
    }
    return size.equalsIgnoreCase("off")
        ? master.client().post("/v3/quotas/reset", query)
        : master.client().post("/v3/quotas", query.add("size", size));
  }
}
