package org.apache.twill.internal.yarn;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.twill.api.RunId;
import org.apache.twill.filesystem.Location;
import org.apache.twill.internal.AbstractTwillService;
import org.apache.twill.internal.Constants;
import org.apache.twill.internal.appmaster.ApplicationMasterService;
import org.apache.twill.internal.state.Message;
import org.apache.twill.internal.state.SystemMessages;
import org.apache.twill.zookeeper.ZKClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The base of an application master and of a runnable's container. Twill's class of this name knows
 * only the tokens that a client sends, which a restarted application master has missed. This one
 * keeps the members that Twill calls, and lets a {@link ContainerIdentity} sign in.
 */
public abstract class AbstractYarnTwillService extends AbstractTwillService {
  private static final Logger LOG = LoggerFactory.getLogger(AbstractYarnTwillService.class);

  private final Location directory;
  private final ContainerIdentity identity =
      ServiceLoader.load(ContainerIdentity.class).findFirst().orElseThrow();

  /** What an application master launches containers with. Replaced, never changed. */
  protected volatile Credentials credentials = new Credentials();

  protected AbstractYarnTwillService(
      ZKClient zooKeeper, RunId run, Configuration hadoop, Location directory) {
    super(zooKeeper, run);
    this.directory = directory;
    if (!UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    try {
      if (this instanceof ApplicationMasterService) {
        identity.ofApplicationMaster(hadoop, directory.getLocationFactory(), this::add);
      } else {
        identity.ofRunnable(hadoop);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where a client puts new tokens; null without Kerberos. */
  protected final Location getSecureStoreLocation() {
    try {
      return UserGroupInformation.isSecurityEnabled()
          ? directory.append(Constants.Files.CREDENTIALS)
          : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the message announces new tokens, which are then taken. */
  protected final boolean handleSecureStoreUpdate(Message message) {
    if (!SystemMessages.SECURE_STORE_UPDATED.equals(message)) {
      return false;
    }
    try (DataInputStream in = new DataInputStream(getSecureStoreLocation().getInputStream())) {
      Credentials sent = new Credentials();
      sent.readTokenStorageStream(in);
      add(sent);
      identity.tokensArrived();
    } catch (IOException | RuntimeException e) {
      LOG.error("Cannot take the new delegation tokens", e);
    }
    return true;
  }

  private void add(Credentials tokens) {
    try {
      UserGroupInformation.getLoginUser().addCredentials(tokens);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Credentials next = new Credentials(credentials);
    next.addAll(tokens);
    credentials = next;
  }
}
