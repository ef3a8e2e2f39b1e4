package io.logloom.cli.common;

import static io.logloom.client.LogloomException.badInput;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logloom.client.LogloomException;
import io.logloom.publish.PrivateFile;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where {@code logloom login} keeps this user's session with one master. */
public record SessionFile(Path path) {
  public static SessionFile of(String url) {
    String configuration =
        MasterOptions.variable("XDG_CONFIG_HOME").orElse(MasterOptions.home() + "/.config");
    return new SessionFile(
        Path.of(configuration, "logloom", "sessions-v1", URLEncoder.encode(url, UTF_8)));
  }

  public Optional<String> read() {
    try {
      return Files.exists(path) ? Optional.of(Files.readString(path).strip()) : Optional.empty();
    } catch (IOException e) {
      throw failure("read the session in", e);
    }
  }

  public void write(String token) {
    try {
      Files.createDirectories(requireNonNull(path.getParent()));
      PrivateFile.write(path, (token + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw failure("keep the session in", e);
    }
  }

  public void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failure("delete", e);
    }
  }

  private LogloomException failure(String action, IOException cause) {
    return badInput("Cannot %s %s (%s)".formatted(action, path, cause), cause);
  }
}
