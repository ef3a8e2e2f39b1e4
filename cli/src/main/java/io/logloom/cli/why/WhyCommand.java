package io.logloom.cli.why;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.Explanation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom why}. */
@Command(name = "why", description = "Says why a YARN application or container failed.")
public final class WhyCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(paramLabel = "YARN_ID", description = "An application, job or container id.")
  String id = "";

  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  @Option(
      names = "--full",
      description = "Shows every cause, whole stack traces and all the NodeManager's lines.")
  boolean full;

  @Override
  public void run() {
    String path = "/v3/why/" + Query.segment(id.strip());
    JsonObject answer = master.client().get(path, new Query());
    new StandardOutput()
        .println(
            format == Format.JSON
                ? answer.toString()
                : new WhyText(answer.as(Explanation.class), full).toString());
    Notices.print(answer);
  }
}
