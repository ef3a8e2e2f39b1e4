package io.logloom.coordination;

import org.jspecify.annotations.Nullable;

/**
 * One process of a saver, a collector or a harvester. A restart makes a new member.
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

  /** The platform's name for this member: its container if it has one, else its id. */
  public String place() {
    return container == null ? id() : container;
  }

  /** Changes when an instance restarts. */
  public String id() {
    return instance + "-" + startedAt + "-" + pid;
  }
}
