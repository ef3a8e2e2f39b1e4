package io.logloom.coordination;

import org.jspecify.annotations.Nullable;

/**
 * One life of one saver or collector.
 *
 * @param container its YARN container, or null outside YARN
 * @param startedAt epoch milliseconds
 */
public record Member(
    int instance, @Nullable String container, String host, long pid, long startedAt) {
  /** This process, starting now. */
  public static Member current(int instance, @Nullable String container, String host) {
    return new Member(
        instance, container, host, ProcessHandle.current().pid(), System.currentTimeMillis());
  }

  /** What the platform knows this life by: its container, where it has one. */
  public String place() {
    return container == null ? id() : container;
  }

  /** Differs between the lives of an instance. */
  public String id() {
    return instance + "-" + startedAt + "-" + pid;
  }
}
