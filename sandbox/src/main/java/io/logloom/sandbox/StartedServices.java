package io.logloom.sandbox;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the sandbox has started, to be closed in reverse. Ctrl-C may come at any moment, so one
 * thread may close while another still adds. All survive a crash, so none is waited for long.
 */
final class StartedServices {
  private static final Logger LOG = LoggerFactory.getLogger(StartedServices.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private boolean closing;

  synchronized <T extends AutoCloseable> T add(T service) throws InterruptedException {
    started.push(service);
    if (closing) {
      throw new InterruptedException("The sandbox is stopping");
    }
    return service;
  }

  synchronized boolean isClosing() {
    return closing;
  }

  void close() {
    for (AutoCloseable service = next(); service != null; service = next()) {
      close(service);
    }
  }

  private synchronized @Nullable AutoCloseable next() {
    closing = true;
    return started.poll();
  }

  private static void close(AutoCloseable service) {
    String name = service.getClass().getSimpleName();
    Thread closer =
        new Thread(
            () -> {
              try {
                service.close();
                LOG.info("Stopped {}", name);
              } catch (Exception e) {
                LOG.warn("{} did not stop cleanly", name, e);
              }
            },
            "stop-" + name);
    closer.start();
    Uninterruptibles.joinUninterruptibly(closer, PATIENCE);
  }
}
