package io.logloom.runnables.twill;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.SaverExits;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.saver.LogSaver;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.twill.api.AbstractTwillRunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A log saver in a container. Twill replaces the container only when {@link #run} throws, so all
 * that can fail happens there, and it returns only when it was stopped.
 */
public final class SaverRunnable extends AbstractTwillRunnable {
  private static final Logger LOG = LoggerFactory.getLogger(SaverRunnable.class);

  private final CountDownLatch stopped = new CountDownLatch(1);
  private @Nullable LogSaver saver;

  @Override
  public void run() {
    try {
      Settings settings = ShippedFiles.settings();
      ServiceLogs.startForJvm(settings, SystemService.LOG_SAVER, getContext().getInstanceId());
      backOff(settings);
      LogSaver created = create(settings);
      if (adopt(created)) {
        created.run();
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The log saver failed", e);
    }
  }

  /** Until this saver joins, the others have its partitions. */
  private void backOff(Settings settings) throws IOException, InterruptedException {
    Duration delay;
    try (Coordination coordination = Coordination.connect(settings)) {
      delay =
          new SaverExits(coordination)
              .recent()
              .delay(getContext().getInstanceId(), System.currentTimeMillis());
    }
    if (!delay.isZero()) {
      LOG.warn("This saver keeps crashing, and waits {} s before it starts", delay.toSeconds());
      stopped.await(delay.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private LogSaver create(Settings settings) {
    Configuration hadoop = new Configuration();
    hadoop.addResource(ShippedFiles.HADOOP_SETTINGS);
    // Hadoop's shutdown hook would close the store under the saver's last checkpoint.
    hadoop.setBoolean("fs.automatic.close", false);
    Member member =
        Member.current(
            getContext().getInstanceId(),
            System.getenv("CONTAINER_ID"),
            getContext().getHost().getHostName());
    return new LogSaver(settings, member, hadoop);
  }

  private synchronized boolean adopt(LogSaver created) {
    saver = created;
    return stopped.getCount() > 0;
  }

  @Override
  public synchronized void stop() {
    stopped.countDown();
    if (saver != null) {
      saver.stop();
    }
  }
}
