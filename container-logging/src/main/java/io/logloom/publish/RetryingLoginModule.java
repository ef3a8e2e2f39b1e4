package io.logloom.publish;

import com.sun.security.auth.module.Krb5LoginModule;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import javax.security.auth.login.LoginException;

/**
 * The JDK's Kerberos login, but it retries while a KDC that once answered is down. Otherwise,
 * Kafka's and ZooKeeper's clients stop renewing tickets for good after ten seconds of outage.
 */
public final class RetryingLoginModule extends Krb5LoginModule {
  private static final RetryPolicy RETRY = RetryPolicy.fixed(Duration.ofSeconds(2));

  private static volatile boolean hasWorked;

  @Override
  public boolean login() throws LoginException {
    for (int failures = 1; ; failures++) {
      try {
        boolean used = super.login();
        hasWorked = true;
        return used;
      } catch (LoginException e) {
        if (!hasWorked || !(e.getCause() instanceof IOException)) {
          throw e;
        }
        pause(RETRY.pauseAfter(failures), e);
      }
    }
  }

  private static void pause(Duration time, LoginException failure) throws LoginException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure;
    }
  }
}
