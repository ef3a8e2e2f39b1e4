package io.logloom.publish;

import java.time.Duration;

/** The publisher's threads. What they log is not shipped, to avoid an endless loop. */
public final class PublisherThreads {
  /** Inheritable, so that it also marks the threads that our Kafka client starts. */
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
    Thread thread = create(name, work);
    thread.start();
    return thread;
  }

  static Thread create(String name, Runnable work) {
    Thread thread =
        new Thread(
            () -> {
              OWN.set(true);
              work.run();
            },
            name);
    thread.setDaemon(true);
    return thread;
  }
}
