package io.logloom.cli.why;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.Explanation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Says why a YARN application or container failed.")
public final class WhyCommand extends MasterCommand implements Runnable {
  @Parameters(
      paramLabel = "JOB",
      description = "An application, job or container id, a job's name, or last.")
  String id = "";

  @Mixin final FormatOption format = new FormatOption();

  @Option(
      names = "--full",
      description = "Shows every cause, whole stack traces and all the NodeManager's lines.")
  boolean full;

  @Override
  public void run() {
    String path = "/v3/why/" + Query.segment(id.strip());
    JsonObject answer = master.client().get(path, new Query());
    format.print(answer, Explanation.class, why -> new WhyText(why, full).toString());
    Notices.print(answer);
  }
}
