package io.logloom.runnables.collector;

import com.google.common.base.Throwables;
import io.logloom.coordination.Member;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.service.Service;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A collector in YARN, which may share its node with another, such as the one that it replaces.
 * While its ports are taken it serves HTTP on a free port, and it binds them as soon as it can.
 */
public final class SharingCollector implements Service {
  private static final Logger LOG = LoggerFactory.getLogger(SharingCollector.class);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Settings settings;
  private final Member member;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile @Nullable URI url;
  private boolean hasHttpPort;
  private boolean hasOtherPorts;

  public SharingCollector(Settings settings, Member member) {
    this.settings = settings;
    this.member = member;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    try (Collector collector = new Collector(settings, member)) {
      claimPorts(collector);
      if (!hasHttpPort) {
        url = collector.listenForHttp(0);
      }
      LOG.info("Collecting at {}", url);
      collector.announce(() -> Objects.requireNonNull(url));
      while (!stopped.await(RETRY.toMillis(), TimeUnit.MILLISECONDS)) {
        claimPorts(collector);
      }
    }
  }

  private void claimPorts(Collector collector) throws IOException {
    hasHttpPort =
        hasHttpPort
            || claim(
                () -> url = collector.listenForHttp(settings.get(CollectorSettings.BIND_PORT)));
    hasOtherPorts = hasOtherPorts || claim(collector::listenWithoutTokens);
  }

  private interface Binding {
    void bind() throws IOException;
  }

  /** False if the port is taken. A wrong address or a forbidden port ends the collector. */
  private static boolean claim(Binding binding) throws IOException {
    try {
      binding.bind();
      return true;
    } catch (IOException e) {
      if (Throwables.getRootCause(e) instanceof BindException refusal
          && !String.valueOf(refusal.getMessage()).matches("Permission denied.*|Cannot assign.*")) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void stop() {
    stopped.countDown();
  }
}
