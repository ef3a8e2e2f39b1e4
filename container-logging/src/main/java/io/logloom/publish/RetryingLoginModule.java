package io.logloom.publish;

import com.sun.security.auth.module.Krb5LoginModule;
import java.io.IOException;
import javax.security.auth.login.LoginException;

/**
 * The JDK's Kerberos login, but it waits for a KDC that has answered before. Kafka's and
 * ZooKeeper's clients stop renewing their tickets for good once the KDC was away for ten seconds.
 */
public final class RetryingLoginModule extends Krb5LoginModule {
  private static final long RETRY_MILLIS = 2_000;

  private static volatile boolean hasWorked;

  @Override
  public boolean login() throws LoginException {
    while (true) {
      try {
        boolean used = super.login();
        hasWorked = true;
        return used;
      } catch (LoginException e) {
        if (!hasWorked || !(e.getCause() instanceof IOException)) {
          throw e;
        }
        pause(e);
      }
    }
  }

  private static void pause(LoginException failure) throws LoginException {
    try {
      Thread.sleep(RETRY_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure;
    }
  }
}
