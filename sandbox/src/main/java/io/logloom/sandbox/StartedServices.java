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
 * thread may close while another still adds. All parts survive a crash, so none is waited for long.
 */
final class StartedServices {
  private static final Logger LOG = LoggerFactory.getLogger(StartedServices.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private boolean closing;

  synchronized <T extends AutoCloseable> T add(T part) throws InterruptedException {
    started.push(part);
    if (closing) {
      throw new InterruptedException("The sandbox is stopping");
    }
    return part;
  }

  synchronized boolean isClosing() {
    return closing;
  }

  void close() {
    for (AutoCloseable part = next(); part != null; part = next()) {
      close(part);
    }
  }

  private synchronized @Nullable AutoCloseable next() {
    closing = true;
    return started.poll();
  }

  private static void close(AutoCloseable part) {
    String name = part.getClass().getSimpleName();
    Thread closer =
        new Thread(
            () -> {
              try {
                part.close();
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
