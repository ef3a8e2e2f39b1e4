package io.logloom.cli.cluster;

import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Checks each dependency, sends canaries from end to end, and names remedies.")
public final class DoctorCommand implements Callable<Integer> {
  @Mixin final MasterOptions master = new MasterOptions();

  @Override
  public Integer call() {
    System.err.println(
        "Checking. This waits for savers that are starting, and for the next checkpoint.");
    List<JsonObject> findings = master.client().post("/v3/doctor", new Query()).objects("findings");
    Table table = new Table("CHECK", "RESULT", "DETAIL");
    for (JsonObject finding : findings) {
      table.add(finding.text("check"), isOk(finding) ? "ok" : "FAILED", finding.text("detail"));
      finding.optionalText("remedy").ifPresent(remedy -> table.add("", "remedy", remedy));
    }
    new StandardOutput().println(table.toString());
    return findings.stream().allMatch(DoctorCommand::isOk) ? 0 : LogloomException.FAILED;
  }

  private static boolean isOk(JsonObject finding) {
    return Boolean.parseBoolean(finding.text("ok"));
  }
}
