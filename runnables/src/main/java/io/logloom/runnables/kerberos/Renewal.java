package io.logloom.runnables.kerberos;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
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

  private final Thread thread;

  private Renewal(Thread thread) {
    this.thread = thread;
  }

  /** The first renewal is within seconds, since nobody knows when the last one was. */
  public static Renewal start(String what, Duration period, Step step) {
    Thread thread = new Thread(() -> repeat(what, period, step), "kerberos-renewal");
    thread.setDaemon(true);
    thread.start();
    return new Renewal(thread);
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

  private static void repeat(String what, Duration period, Step step) {
    boolean failing = false;
    long soon = Math.min(period.toMillis(), RETRY.toMillis());
    try {
      Thread.sleep(soon);
      while (true) {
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
        Thread.sleep(failing ? soon : period.toMillis());
      }
    } catch (InterruptedException closing) {
      LOG.debug("No longer renewing {}", what);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
