package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Notices;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.StoreApi.Decorators;
import io.logloom.client.print.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "decorators",
    description = "Shows or changes what is dropped, added and redacted as events arrive.")
public final class DecoratorsCommand extends MasterCommand implements Runnable {
  private static final String PATH = "/v3/decorators";

  @Override
  public void run() {
    print(master.client().get(PATH, new Query()));
  }

  @Command(
      name = "set",
      description = "Replaces the steps, and returns when the new ones are in force.")
  void set(
      @Mixin MasterOptions options,
      @Parameters(paramLabel = "FILE", description = "A YAML list of steps.") Path file) {
    byte[] yaml;
    try {
      yaml = Files.readAllBytes(file);
    } catch (IOException e) {
      throw badInput("Cannot read " + file + " (" + e.getClass().getSimpleName() + ")", e);
    }
    print(options.client().put(PATH, new Query(), out -> out.write(yaml)));
  }

  @Command(name = "rotate-key", description = "Redacts with a new key from now on.")
  void rotateKey(@Mixin MasterOptions options) {
    print(options.client().post(PATH + "/rotate-key", new Query()));
  }

  /** As a file that {@code set} takes. */
  private static void print(JsonObject answer) {
    Notices.print(answer);
    Decorators chain = answer.as(Decorators.class);
    println(
        "# Redacting with the key "
            + chain.key()
            + ". Credentials are redacted after these steps.");
    for (Map.Entry<String, Long> dropped : chain.dropped().entrySet()) {
      String step = Terminal.printable(dropped.getKey()).replace("\n", " ");
      println("# Dropped " + dropped.getValue() + ": " + step);
    }
    println(chain.yaml().stripTrailing());
  }
}
