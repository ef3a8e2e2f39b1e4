package io.logloom.master.cluster.supervision;

import com.google.common.base.Throwables;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.SafeMode;
import org.apache.hadoop.fs.SafeModeAction;

/** Asks whether a member could be waiting for Kafka or the store, rather than hanging. */
final class DependencyProbe {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  private final StoreProbe<Optional<String>> storeProbe =
      new StoreProbe<>("dependency-probe", TIMEOUT, this::probe);
  private final Topic topic;
  private final Path store;
  private final Configuration hadoop;

  DependencyProbe(Settings settings, Configuration hadoop, Topic topic) {
    this.topic = topic;
    this.store = new Path(settings.get(StoreSettings.ROOT));
    this.hadoop = hadoop;
  }

  /** What is down, if anything is. */
  Optional<String> outage() throws InterruptedIOException {
    try {
      return storeProbe.answer();
    } catch (ExecutionException e) {
      return Optional.of(Throwables.getRootCause(e).toString());
    } catch (TimeoutException e) {
      return Optional.of("Kafka or the store does not answer");
    }
  }

  private Optional<String> probe() throws IOException {
    topic.state();
    FileSystem files = store.getFileSystem(hadoop);
    files.exists(store);
    return files instanceof SafeMode hdfs && hdfs.setSafeMode(SafeModeAction.GET)
        ? Optional.of("HDFS is in safe mode")
        : Optional.empty();
  }
}
