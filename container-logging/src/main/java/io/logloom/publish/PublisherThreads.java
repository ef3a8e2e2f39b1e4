package io.logloom.publish;

import java.time.Duration;

/** The publisher's threads. Shipping what they log would feed on itself. */
public final class PublisherThreads {
  /** Inherited, which marks the threads that Kafka's client starts for us, and no others. */
  private static final InheritableThreadLocal<Boolean> OWN = new InheritableThreadLocal<>();

  private PublisherThreads() {}

  public static boolean isCurrent() {
    return OWN.get() != null;
  }

  /** Does the work at once, and again after each pause, until the thread is interrupted. */
  public static Thread repeat(String name, Duration pause, Runnable work) {
    return start(
        name,
        () -> {
          try {
            while (true) {
              work.run();
              Thread.sleep(pause.toMillis());
            }
          } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
          }
        });
  }

  static Thread start(String name, Runnable work) {
    Thread thread =
        new Thread(
            () -> {
              OWN.set(true);
              work.run();
            },
            name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
