package io.logloom.master.cluster.yarn;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * When an application ends as failed, Twill lets a thread of its own die of an exception. That is
 * no fault of the master's, and the run's status already tells of it.
 */
final class FailedApplications {
  private static final Logger LOG = LoggerFactory.getLogger(FailedApplications.class);

  private FailedApplications() {}

  /** Other uncaught exceptions go where they went before. */
  static void expect() {
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (String.valueOf(failure.getMessage())
              .startsWith("Yarn application completed with failure")) {
            LOG.info("{}", failure.getMessage());
          } else if (before != null) {
            before.uncaughtException(thread, failure);
          } else {
            LOG.error("The thread {} has died", thread.getName(), failure);
          }
        });
  }
}
