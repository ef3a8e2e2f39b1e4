package org.apache.twill.internal.yarn;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.twill.filesystem.LocationFactory;

/**
 * Signs a container in on a Kerberos cluster, before Twill opens its ZooKeeper session. Found
 * through {@link java.util.ServiceLoader}.
 */
public interface ContainerIdentity {
  /**
   * Gives an application master its identity.
   *
   * @param files where the application's files are
   * @param newTokens takes tokens for this process and for the containers that it launches later
   */
  void ofApplicationMaster(
      Configuration hadoop, LocationFactory files, Consumer<Credentials> newTokens)
      throws IOException;

  void ofRunnable(Configuration hadoop) throws IOException;

  /** The application's client has sent new tokens, and this process's user has them now. */
  void tokensArrived() throws IOException;
}
