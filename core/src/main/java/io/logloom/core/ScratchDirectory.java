package io.logloom.core;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A directory on the master's disk that only its user can read, deleted on closing. */
public record ScratchDirectory(Path path) implements Closeable {
  public static ScratchDirectory create(Settings settings, Installation installation)
      throws IOException {
    Path parent = installation.state().resolve(settings.get(ClusterSettings.LOCAL_DATA_DIR));
    try {
      return new ScratchDirectory(
          Files.createTempDirectory(Files.createDirectories(parent), "launch-"));
    } catch (IOException e) {
      throw new IOException(
          "Cannot write to %s (%s); check %s"
              .formatted(parent, e, ClusterSettings.LOCAL_DATA_DIR.key()),
          e);
    }
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
