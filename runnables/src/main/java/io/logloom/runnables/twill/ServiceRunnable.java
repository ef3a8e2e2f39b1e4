package io.logloom.runnables.twill;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Crashes;
import io.logloom.coordination.Member;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.collector.SharingCollector;
import io.logloom.runnables.harvester.Harvester;
import io.logloom.runnables.saver.LogSaver;
import io.logloom.runnables.service.Service;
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
 * A saver, collector or harvester in a container, as the runnable's name says. Twill replaces the
 * container only when {@link #run} throws, so all that can fail happens there, and it returns only
 * when it was stopped.
 */
public final class ServiceRunnable extends AbstractTwillRunnable {
  private static final Logger LOG = LoggerFactory.getLogger(ServiceRunnable.class);

  private final CountDownLatch stopped = new CountDownLatch(1);
  private @Nullable Service service;

  @Override
  public void run() {
    Role role = Role.ofService(getContext().getSpecification().getName());
    try {
      Settings settings = ShippedFiles.settings();
      int instance = getContext().getInstanceId();
      ServiceLogs.startForJvm(settings, SystemService.named(role.service).orElseThrow(), instance);
      backOff(role, settings, instance);
      String host = getContext().getHost().getHostName();
      Member member = Member.current(instance, System.getenv("CONTAINER_ID"), host);
      Service created =
          switch (role) {
            case SAVER -> new LogSaver(settings, member, shippedHadoop());
            case COLLECTOR -> new SharingCollector(settings, member);
            case HARVESTER -> new Harvester(settings, member, shippedHadoop());
          };
      if (adopt(created)) {
        created.run();
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("The " + role + " failed", e);
    }
  }

  private static Configuration shippedHadoop() {
    Configuration hadoop = new Configuration();
    hadoop.addResource(ShippedFiles.HADOOP_SETTINGS);
    // Hadoop's shutdown hook would close the store under the saver's last checkpoint.
    hadoop.setBoolean("fs.automatic.close", false);
    return hadoop;
  }

  /** Waits after repeated crashes. Meanwhile the other members do its work. */
  private void backOff(Role role, Settings settings, int instance)
      throws IOException, InterruptedException {
    Duration delay;
    try (Coordination session = Coordination.connect(settings)) {
      delay = Crashes.read(session.of(role)).delay(instance, System.currentTimeMillis());
    }
    if (!delay.isZero()) {
      LOG.warn("This {} keeps crashing, and waits {} s before it starts", role, delay.toSeconds());
      stopped.await(delay.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private synchronized boolean adopt(Service created) {
    service = created;
    return stopped.getCount() > 0;
  }

  @Override
  public synchronized void stop() {
    stopped.countDown();
    if (service != null) {
      service.stop();
    }
  }
}
