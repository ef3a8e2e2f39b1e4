package io.logloom.cli;

import io.logloom.client.LogloomClient;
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

  public LogloomClient logloom() {
    return new LogloomClient(client());
  }

  public MasterClient client() {
    return clientOf(url, null);
  }

  /** What is null is taken from the environment. */
  public static MasterClient clientOf(@Nullable String url, @Nullable String token) {
    String given = url != null ? url : System.getenv("LOGLOOM_URL");
    return new MasterClient(
        given == null || given.isEmpty() ? DEFAULT_URL : given,
        token != null ? token : System.getenv("LOGLOOM_TOKEN"));
  }
}
