package io.logloom.cli.savers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.MasterOptions;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom scale}. */
@Command(name = "scale", description = "Sets the number of savers, and waits until they run.")
public final class ScaleCommand implements Runnable {
  static final String SERVICE = "/v3/system/services/log.saver";

  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(
      paramLabel = "N",
      description = "From 1 to the partition count and log.saver.max.instances.")
  long count;

  @Option(names = "--no-wait", description = "Returns once the request is stored.")
  boolean noWait;

  @Override
  public void run() {
    byte[] body = ("{\"instances\":" + count + "}").getBytes(UTF_8);
    Query query = new Query().add("wait", !noWait);
    report(master.client().put(SERVICE + "/instances", query, out -> out.write(body)));
  }

  static void report(JsonObject instances) {
    System.err.printf(
        "%s of %s savers are running.%n",
        instances.text("provisioned"), instances.text("requested"));
  }
}
