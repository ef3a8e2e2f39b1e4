package io.logloom.cli.access;

import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.client.Query;
import io.logloom.client.api.AccessApi.Namespace;
import io.logloom.client.api.AccessApi.NamespaceList;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "namespace",
    description = "Lists which namespaces are a person's and which a team's, or changes one.")
public final class NamespaceCommand extends MasterCommand implements Runnable {
  @Parameters(index = "0", arity = "0..1", paramLabel = "NAME")
  @Nullable String name;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "person|team",
      description = "Whether the user of that name may read and write it, with all that it holds.")
  @Nullable String kind;

  @Override
  public void run() {
    if (name != null && kind == null) {
      throw badInput("Say 'person' or 'team'; without a name, the namespaces are listed");
    }
    Query query = new Query().add("namespace", name).add("kind", kind);
    NamespaceList answer =
        name == null
            ? master.client().get("/v3/owners", query, NamespaceList.class)
            : master.client().post("/v3/owners", query, NamespaceList.class);
    Table table = new Table("NAMESPACE", "KIND", "BECAUSE");
    for (Namespace entry : answer.namespaces()) {
      table.add(entry.namespace(), entry.kind().toLowerCase(Locale.ROOT), entry.reason());
    }
    table.print();
  }
}
