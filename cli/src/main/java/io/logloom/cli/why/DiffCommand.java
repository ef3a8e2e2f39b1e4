package io.logloom.cli.why;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.JobDiff;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom diff}. */
@Command(name = "diff", description = "Says how a job's run differs from its last good run.")
public final class DiffCommand extends MasterCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "JOB", description = "A job's id or name, or 'last'.")
  String job = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "The run to compare with. The default is the last earlier one that succeeded.")
  @Nullable String other;

  @Mixin final FormatOption format = new FormatOption();

  @Option(
      names = "--full",
      description = "Shows up to 100 patterns of each kind, and whole values.")
  boolean full;

  @Override
  public void run() {
    String path = "/v3/jobs/" + Query.segment(job.strip()) + "/diff";
    JsonObject answer = master.client().get(path, new Query().add("other", other));
    format.print(answer, JobDiff.class, diff -> new DiffText(diff, full).toString());
    Notices.print(answer);
  }
}
