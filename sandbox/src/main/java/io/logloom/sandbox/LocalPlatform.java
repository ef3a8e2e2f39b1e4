package io.logloom.sandbox;

import io.logloom.master.Platform;
import io.logloom.master.savers.SaverDeployment;
import java.io.IOException;
import java.util.Optional;

/** The sandbox's own machine. */
final class LocalPlatform implements Platform, SaverDeployment {
  @Override
  public SaverDeployment savers() {
    return this;
  }

  @Override
  public void reconcile() throws IOException {
    throw new IOException("This build has no log saver");
  }

  @Override
  public Optional<String> applicationId() {
    return Optional.empty();
  }

  @Override
  public void close() {}
}
