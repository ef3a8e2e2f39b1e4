package io.logloom.fileinput.follow;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Limits how many files stay open between reads. The others are reopened for each read. */
public final class OpenFileBudget {
  private final long limit;
  private long open;

  OpenFileBudget(long limit) {
    this.limit = limit;
  }

  /** Half of the free descriptors. Connections, directories and position files need the rest. */
  public static OpenFileBudget ofThisProcess() {
    return new OpenFileBudget(
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
            ? (unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount()) / 2
            : Long.MAX_VALUE);
  }

  void opened() {
    open++;
  }

  void closed() {
    open--;
  }

  boolean isExceeded() {
    return open > limit;
  }
}
