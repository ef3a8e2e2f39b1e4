package io.logloom.cli;

import io.logloom.client.LogloomClient;
import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.publish.SenderToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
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
        token != null ? token : tokenInEnvironment());
  }

  /** Not from Hadoop's credentials, whose token can only write. */
  private static String tokenInEnvironment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.remove(SenderToken.HADOOP_VARIABLE);
    try {
      return SenderToken.in(environment);
    } catch (IOException e) {
      throw new LogloomException(LogloomException.BAD_INPUT, String.valueOf(e.getMessage()), e);
    }
  }
}
