package io.logloom.master.savers;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The loop that reconciles the savers for as long as this master leads. */
public final class SaverSupervisor implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(SaverSupervisor.class);
  private static final Duration LEADERSHIP_CHECK = Duration.ofMillis(100);
  private static final Duration INTERVAL = Duration.ofSeconds(2);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  private final SaverDeployment deployment;
  private @Nullable Thread thread;
  private volatile boolean closed;
  private volatile @Nullable String problem;

  public SaverSupervisor(SaverDeployment deployment) {
    this.deployment = deployment;
  }

  public void start(BooleanSupplier leading) {
    thread = new Thread(() -> supervise(leading), "saver-supervisor");
    thread.setDaemon(true);
    thread.start();
  }

  /** Why the last step failed, if it did. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  Optional<String> applicationId() throws IOException {
    return deployment.applicationId();
  }

  private void supervise(BooleanSupplier leading) {
    try {
      while (!closed) {
        if (leading.getAsBoolean()) {
          step();
          Thread.sleep(INTERVAL.toMillis());
        } else {
          problem = null;
          Thread.sleep(LEADERSHIP_CHECK.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("No longer supervising the savers");
    }
  }

  private void step() throws InterruptedException {
    try {
      deployment.reconcile();
      problem = null;
    } catch (IOException | RuntimeException e) {
      String message =
          e instanceof IOException ? e.getMessage() : Throwables.getRootCause(e).toString();
      if (!closed && message != null && !message.equals(problem)) {
        LOG.warn("The savers are not deployed: {}", message, e.getCause());
      }
      problem = message;
    }
  }

  @Override
  public void close() {
    closed = true;
    if (thread != null) {
      thread.interrupt();
      Uninterruptibles.joinUninterruptibly(thread, STOP_TIMEOUT);
    }
  }
}
