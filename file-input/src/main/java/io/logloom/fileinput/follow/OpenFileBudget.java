package io.logloom.fileinput.follow;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** How many files may stay open between reads. The others are opened for each. For one thread. */
public final class OpenFileBudget {
  private final long limit;
  private long open;

  OpenFileBudget(long limit) {
    this.limit = limit;
  }

  /**
   * Half of the descriptors that are free. Connections, directories and positions need some too.
   */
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
