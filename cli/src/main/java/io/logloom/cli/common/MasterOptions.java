package io.logloom.cli.common;

import static io.logloom.client.LogloomException.badInput;

import io.logloom.client.Authorities;
import io.logloom.client.LogloomClient;
import io.logloom.client.MasterClient;
import io.logloom.publish.SenderToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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

  /** One that shows no token. */
  public MasterClient anonymous() {
    return clientOf(url, "");
  }

  /** What is null is taken from the environment, and a token failing that from the last login. */
  public static MasterClient clientOf(@Nullable String url, @Nullable String token) {
    String given = url != null ? url : variable("LOGLOOM_URL").orElse("");
    String master = new MasterClient(given.isEmpty() ? DEFAULT_URL : given, null).url();
    return new MasterClient(
        master,
        Optional.ofNullable(token)
            .or(MasterOptions::tokenInEnvironment)
            .or(() -> SessionFile.of(master).read())
            .orElse(null),
        variable("LOGLOOM_CA_FILE")
            .filter(file -> master.startsWith("https:"))
            .map(file -> Authorities.trusting(Path.of(file)))
            .orElse(null));
  }

  /** Not from Hadoop's credentials, whose token can only write. */
  public static Optional<String> tokenInEnvironment() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.remove(SenderToken.HADOOP_VARIABLE);
    try {
      return Optional.of(SenderToken.in(environment)).filter(token -> !token.isEmpty());
    } catch (IOException e) {
      throw badInput(String.valueOf(e.getMessage()), e);
    }
  }

  /** As the shell's {@code ~}, which Java's {@code user.home} need not be. */
  public static Path home() {
    return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
  }

  static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}
