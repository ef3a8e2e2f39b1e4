package io.logloom.runnables.kerberos;

import io.logloom.time.RetryPolicy;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Renews something at intervals, on a daemon thread. It never gives up. */
public final class Renewal implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Renewal.class);
  private static final Duration RETRY = Duration.ofSeconds(10);

  /** One renewal. */
  public interface Step {
    void run() throws IOException, InterruptedException;
  }

  private final String what;
  private final Step step;
  private final Thread thread;
  private boolean failing;

  private Renewal(String what, Duration period, Step step) {
    this.what = what;
    this.step = step;
    thread = new Thread(() -> repeat(period), "kerberos-renewal");
    thread.setDaemon(true);
  }

  /** The first renewal is within seconds, since nobody knows when the last one was. */
  public static Renewal start(String what, Duration period, Step step) {
    Renewal renewal = new Renewal(what, period, step);
    renewal.thread.start();
    return renewal;
  }

  /** A quarter of the life of a delegation token that nobody renews, by HDFS's settings. */
  public static Duration tokenPeriod(Configuration hadoop) {
    long day = Duration.ofDays(1).toMillis();
    return Duration.ofMillis(
            Math.min(
                hadoop.getLong("dfs.namenode.delegation.token.renew-interval", day),
                hadoop.getLong("dfs.namenode.delegation.token.max-lifetime", day)))
        .dividedBy(4);
  }

  private void repeat(Duration period) {
    Duration soon = Collections.min(List.of(period, RETRY));
    try {
      Thread.sleep(soon.toMillis());
      while (true) {
        RetryPolicy.fixed(soon).retry(this::renew);
        Thread.sleep(period.toMillis());
      }
    } catch (InterruptedException closing) {
      LOG.debug("No longer renewing {}", what);
    }
  }

  private boolean renew() throws InterruptedException {
    try {
      step.run();
      if (failing) {
        LOG.info("Renewing {} works again", what);
      }
      failing = false;
    } catch (IOException | RuntimeException e) {
      if (!failing) {
        LOG.warn(KerberosAdvice.explained("Cannot renew " + what, e).getMessage(), e);
      }
      failing = true;
    }
    return !failing;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
