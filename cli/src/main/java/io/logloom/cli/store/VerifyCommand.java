package io.logloom.cli.store;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.Verification;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code logloom verify}. */
@Command(name = "verify", description = "Reads all files, and checks them against the checkpoints.")
public final class VerifyCommand implements Callable<Integer> {
  @Mixin final MasterOptions master = new MasterOptions();

  @Option(
      names = "--repair",
      description = "First rebuilds lost checkpoints and damaged lists from the files.")
  boolean repair;

  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  @Override
  public Integer call() {
    JsonObject answer = master.client().post("/v3/verify", new Query().add("repair", repair));
    Verification report = answer.as(Verification.class);
    new StandardOutput().println(format == Format.JSON ? answer.toString() : describe(report));
    return report.problems().isEmpty() ? 0 : LogloomException.FAILED;
  }

  private String describe(Verification report) {
    List<String> problems = report.problems();
    StringJoiner lines = new StringJoiner("\n");
    report
        .repaired()
        .forEach(partition -> lines.add("Rebuilt the checkpoint of partition " + partition));
    report.repairs().forEach(lines::add);
    problems.forEach(problem -> lines.add("Problem: " + problem));
    if (!problems.isEmpty() && !repair) {
      lines.add("To rebuild checkpoints, lists and level counts, try --repair");
    }
    return lines
        .add(
            "Checked %s files with %s events: %s"
                .formatted(
                    Quantities.count(report.files()),
                    Quantities.count(report.events()),
                    problems.isEmpty() ? "OK" : "NOT OK"))
        .toString();
  }
}
