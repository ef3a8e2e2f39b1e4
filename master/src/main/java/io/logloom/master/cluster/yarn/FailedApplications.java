package io.logloom.master.cluster.yarn;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Handles the uncaught exception that Twill throws when an application fails. It is no error of the
 * master, and the run's status already shows the failure.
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
