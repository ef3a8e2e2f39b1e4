package io.logloom.master.savers;

import java.io.IOException;
import java.util.Optional;

/** The savers on one platform. */
public interface SaverDeployment {
  /**
   * Takes one step toward the savers that the settings ask for. The leading master calls it again
   * and again, on one thread; it must be safe to repeat after a failure at any point.
   *
   * @throws IOException with a message that status can show
   */
  void reconcile() throws IOException, InterruptedException;

  /** The YARN application that the savers run in, if they have one. */
  Optional<String> applicationId() throws IOException;
}
