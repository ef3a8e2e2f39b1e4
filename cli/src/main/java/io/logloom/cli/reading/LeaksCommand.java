package io.logloom.cli.reading;

import io.logloom.cli.common.MasterCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "leaks",
    description = "Shows which programs and loggers log which kinds of secret.")
public final class LeaksCommand extends MasterCommand implements Runnable {
  @Mixin final ReadOptions read = new ReadOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "TARGET",
      description = "Only this namespace, application, program or YARN id.")
  @Nullable String target;

  @Override
  public void run() {
    new AggregatePrinter(master.logloom(), read.format).leaks(read.request().in(target).toQuery());
  }
}
