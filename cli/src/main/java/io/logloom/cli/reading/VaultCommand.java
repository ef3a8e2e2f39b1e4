package io.logloom.cli.reading;

import static io.logloom.cli.common.StandardOutput.println;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient.Upload;
import io.logloom.client.Query;
import io.logloom.client.ReadRequest;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.StoreApi.DigestQuery;
import io.logloom.client.api.StoreApi.VaultRead;
import io.logloom.client.api.StoreApi.VaultReads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "vault",
    description = "Shows auditors the originals of redacted events. Each read is recorded.")
public final class VaultCommand {
  @Command(name = "search", description = "Prints the originals that match a query, newest first.")
  void search(
      @Mixin MasterOptions master,
      @Mixin ReadOptions read,
      @Option(names = "--in", paramLabel = "TARGET") @Nullable String target,
      @Option(
              names = "--limit",
              paramLabel = "N",
              description = "Stops after N events (100); 0 is no limit.")
          @Nullable Integer limit,
      @Parameters(
              arity = "1..*",
              paramLabel = "QUERY",
              description = "As for logloom search, such as id:ID.")
          List<String> words)
      throws IOException {
    ReadRequest bounds = read.request().in(target).limit(limit);
    if (!read.print(master.logloom().originals(String.join(" ", words), bounds))) {
      Notices.note(
          "no original matches. An event reaches the vault when it is saved, and only if it was redacted");
    }
  }

  @Command(
      name = "digest",
      description =
          "Reads a secret, and prints the query that finds the events it was taken out of.")
  void digest(@Mixin MasterOptions master) throws IOException {
    // Not an argument, which other users and the shell's history would see.
    Notices.note("reading the value from standard input");
    String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    Upload value = body -> body.write(Objects.toString(line, "").getBytes(UTF_8));
    JsonObject answer = master.client().post("/v3/vault/digests", new Query(), value);
    println(answer.as(DigestQuery.class).query());
  }

  @Command(name = "reads", description = "Lists who has read the vault, newest first.")
  void reads(
      @Mixin MasterOptions master,
      @Option(names = "--limit", paramLabel = "N") @Nullable Integer limit) {
    Table table = new Table("TIME", "USER", "WHAT");
    Query query = new Query().add(ReadParameter.LIMIT, limit);
    for (VaultRead read : master.client().get("/v3/vault/reads", query, VaultReads.class).reads()) {
      table.add(read.time(), read.user(), read.what());
    }
    table.print();
  }
}
