package io.logloom.cli;

import io.logloom.client.MasterClient;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that find the master; mix them into a command. */
public final class MasterOptions {
  private static final String DEFAULT_URL = "http://127.0.0.1:11015";

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The master. The default is $LOGLOOM_URL, or else " + DEFAULT_URL + ".")
  @Nullable String url;

  public MasterClient client() {
    String given = url != null ? url : System.getenv("LOGLOOM_URL");
    return new MasterClient(
        given == null || given.isEmpty() ? DEFAULT_URL : given, System.getenv("LOGLOOM_TOKEN"));
  }
}
