package io.logloom.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The tarball as an awkward admin would install it: in a path with a space and a comma, read-only,
 * behind a link, and for a user who is not root.
 *
 * @param home what the tarball holds
 * @param link leads to {@code bin/logloom}
 * @param userHome the one directory that the user may write
 */
record UnpackedTarball(Path home, Path link, Path userHome, Product environment) {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final List<String> AS_USER =
      ROOT ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of();

  static UnpackedTarball into(Path directory) throws IOException {
    String name = "logloom-" + Files.readString(Product.HOME.resolve("VERSION")).strip();
    Path tarball = Product.HOME.resolveSibling(name + ".tar.gz");
    assertThat(tarball).as("The tarball, which 'mvn package' makes").exists();
    Path opt = Files.createDirectory(directory.resolve("opt, local"));
    Path userHome = Files.createDirectory(directory.resolve("home, sweet home"));
    Product system = Product.packaged();
    system.tool("tar", "-xzf", tarball, "-C", opt);
    system.tool("chmod", "-R", "a-w", opt);
    system.tool("chmod", "755", directory, opt);
    system.tool("chmod", "777", userHome);
    Path home = opt.resolve(name);
    Path link = Files.createSymbolicLink(directory.resolve("logloom"), home.resolve("bin/logloom"));
    Product environment =
        system
            .with("HOME", userHome)
            .with("XDG_CONFIG_HOME", "")
            .with("XDG_STATE_HOME", "")
            .with("XDG_CACHE_HOME", "");
    return new UnpackedTarball(home, link, userHome, environment);
  }

  /** A copy of a secret, for the user who runs Logloom. */
  static Path copyForUser(Path file, Path copy) throws IOException {
    Files.copy(file, copy);
    if (ROOT) {
      Product.packaged().tool("chown", "65534", copy);
    }
    return copy;
  }

  UnpackedTarball with(String variable, Object value) {
    return new UnpackedTarball(home, link, userHome, environment.with(variable, value));
  }

  Command start(Object... arguments) {
    return environment.startThrough(
        Path.of("env"), "--chdir=" + userHome, AS_USER, link, List.of(arguments));
  }

  Outcome run(Object... arguments) {
    try (Command command = start(arguments)) {
      return command.await();
    }
  }

  Outcome succeed(Object... arguments) {
    return run(arguments).succeeded();
  }
}
