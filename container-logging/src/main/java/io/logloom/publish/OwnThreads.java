package io.logloom.publish;

/** The publisher's threads. Shipping what they log would feed on itself. */
public final class OwnThreads {
  /** Inherited, which marks the threads that Kafka's client starts for us, and no others. */
  private static final InheritableThreadLocal<Boolean> OWN = new InheritableThreadLocal<>();

  private OwnThreads() {}

  public static boolean isCurrent() {
    return OWN.get() != null;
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
