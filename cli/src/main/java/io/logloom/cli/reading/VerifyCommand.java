package io.logloom.cli.reading;

import io.logloom.cli.StandardOutput;
import io.logloom.cli.client.CommandException;
import io.logloom.cli.client.JsonObject;
import io.logloom.cli.client.MasterOptions;
import io.logloom.cli.client.Query;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code logloom verify}. */
@Command(name = "verify", description = "Reads all files, and checks them against the checkpoints.")
public final class VerifyCommand implements Callable<Integer> {
  @Mixin final MasterOptions master = new MasterOptions();

  @Option(names = "--repair", description = "First rebuilds lost checkpoints from the files.")
  boolean repair;

  @Override
  public Integer call() {
    JsonObject report = master.client().post("/v3/verify", new Query().add("repair", repair));
    StandardOutput out = new StandardOutput();
    report
        .texts("repaired")
        .forEach(partition -> out.println("Rebuilt the checkpoint of partition " + partition));
    List<String> problems = report.texts("problems");
    problems.forEach(problem -> out.println("Problem: " + problem));
    out.println(
        String.format(
            Locale.ROOT,
            "Checked %,d files with %,d events: %s",
            report.number("files"),
            report.number("events"),
            problems.isEmpty() ? "OK" : "NOT OK"));
    return problems.isEmpty() ? 0 : CommandException.FAILED;
  }
}
