package io.logloom.runnables.twill;

import com.fasterxml.jackson.core.type.TypeReference;
import io.logloom.coordination.Member;
import io.logloom.core.Json;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.saver.LogSaver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.twill.api.AbstractTwillRunnable;
import org.jspecify.annotations.Nullable;

/**
 * A log saver in a container. Twill replaces the container only when {@link #run} throws, so all
 * that can fail happens there, and it returns only when it was stopped.
 */
public final class SaverRunnable extends AbstractTwillRunnable {
  private @Nullable LogSaver saver;
  private boolean stopped;

  @Override
  public void run() {
    try {
      LogSaver created = create();
      if (adopt(created)) {
        created.run();
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The log saver failed", e);
    }
  }

  private LogSaver create() throws IOException {
    Path settingsFile = ShippedFiles.DIRECTORY.resolve(ShippedFiles.SETTINGS);
    Map<String, String> settings =
        Json.MAPPER.readValue(settingsFile.toFile(), new TypeReference<>() {});
    Configuration hadoop = new Configuration();
    hadoop.addResource(ShippedFiles.HADOOP_SETTINGS);
    // Hadoop's shutdown hook would close the store under the saver's last checkpoint.
    hadoop.setBoolean("fs.automatic.close", false);
    Member member =
        Member.current(
            getContext().getInstanceId(),
            System.getenv("CONTAINER_ID"),
            getContext().getHost().getHostName());
    return new LogSaver(Settings.of(settings), member, hadoop);
  }

  private synchronized boolean adopt(LogSaver created) {
    saver = created;
    return !stopped;
  }

  @Override
  public synchronized void stop() {
    stopped = true;
    if (saver != null) {
      saver.stop();
    }
  }
}
