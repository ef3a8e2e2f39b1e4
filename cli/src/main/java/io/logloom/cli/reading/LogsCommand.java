package io.logloom.cli.reading;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.ReadRequest;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "logs",
    description = "Prints a target's events, oldest first, merged across containers.")
public final class LogsCommand extends MasterCommand implements Callable<Integer> {
  @Mixin final ReadOptions read = new ReadOptions();
  @Mixin final FileSelection selection = new FileSelection();

  @Parameters(
      paramLabel = "TARGET",
      description =
          "namespace[/application[/program]], or a YARN application, container or job id.")
  String target = "";

  @Option(
      names = {"-f", "--follow"},
      description = "Goes on printing events as they arrive; for a job, until it has ended.")
  boolean follow;

  @Option(names = "--tail", paramLabel = "N", description = "Begins N events before the end.")
  @Nullable Integer tail;

  @Option(names = "--limit", paramLabel = "N", description = "Stops after N events; 0 is no limit.")
  @Nullable Integer limit;

  @Override
  public Integer call() throws IOException {
    ReadRequest request =
        selection.applyTo(read.request()).in(target).tail(tail).limit(limit).withHints();
    boolean hasEvents =
        follow
            ? read.print(master.logloom().follow(request, Notices::note))
            : read.print(master.client(), "/v3/logs", request);
    if (!hasEvents) {
      String remedy =
          selection.isEmpty()
              ? "'logloom usage' lists the stored streams"
              : "'logloom jobs ID' lists a job's containers and files";
      Notices.note("no events of " + target + " match; " + remedy);
    }
    return 0;
  }
}
