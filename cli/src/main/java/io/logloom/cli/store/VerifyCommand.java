package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Quantities;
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

@Command(name = "verify", description = "Reads all files, and checks them against the checkpoints.")
public final class VerifyCommand extends MasterCommand implements Callable<Integer> {
  @Option(
      names = "--repair",
      description = "First rebuilds lost checkpoints and damaged lists from the files.")
  boolean repair;

  @Mixin final FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    JsonObject answer = master.client().post("/v3/verify", new Query().add("repair", repair));
    Verification report = answer.as(Verification.class);
    println(format.isJson() ? answer.toString() : describe(report));
    return report.problems().isEmpty() ? 0 : LogloomException.FAILED;
  }

  private String describe(Verification report) {
    List<String> problems = report.problems();
    StringJoiner lines = new StringJoiner("\n");
    for (int partition : report.repaired()) {
      lines.add("Rebuilt the checkpoint of partition " + partition);
    }
    report.repairs().forEach(lines::add);
    problems.forEach(problem -> lines.add("Problem: " + problem));
    if (!problems.isEmpty() && !repair) {
      lines.add("To rebuild checkpoints, lists and level counts, try --repair");
    }
    String files = Quantities.count(report.files());
    String events = Quantities.count(report.events());
    String verdict = problems.isEmpty() ? "OK" : "NOT OK";
    lines.add("Checked %s files with %s events: %s".formatted(files, events, verdict));
    return lines.toString();
  }
}
