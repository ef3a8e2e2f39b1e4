package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.TableDefinition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Prints the SQL that makes a table of the sealed logs.")
public final class SchemaCommand extends MasterCommand implements Runnable {
  @Parameters(
      arity = "0..1",
      paramLabel = "spark|hive|trino",
      description = "The default is spark.")
  String engine = "spark";

  @Option(names = "--database", paramLabel = "NAME", description = "The default is default.")
  @Nullable String database;

  @Option(names = "--table", paramLabel = "NAME", description = "The default is logs.")
  @Nullable String table;

  @Override
  public void run() {
    Query query = new Query().add("engine", engine).add("database", database).add("table", table);
    println(master.client().get("/v3/schema", query, TableDefinition.class).statements().strip());
  }
}
