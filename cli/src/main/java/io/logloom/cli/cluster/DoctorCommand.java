package io.logloom.cli.cluster;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.client.api.ClusterApi.DoctorReport;
import io.logloom.client.api.ClusterApi.Finding;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Checks each dependency, sends canaries from end to end, and names remedies.")
public final class DoctorCommand extends MasterCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    System.err.println(
        "Checking. This waits for savers that are starting, and for the next checkpoint.");
    List<Finding> findings =
        master.client().post("/v3/doctor", new Query(), DoctorReport.class).findings();
    Table table = new Table("CHECK", "RESULT", "DETAIL");
    for (Finding finding : findings) {
      table.add(finding.check(), finding.ok() ? "ok" : "FAILED", finding.detail());
      if (finding.remedy() != null) {
        table.add("", "remedy", finding.remedy());
      }
    }
    table.print();
    return findings.stream().allMatch(Finding::ok) ? 0 : LogloomException.FAILED;
  }
}
