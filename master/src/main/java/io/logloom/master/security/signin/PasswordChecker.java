package io.logloom.master.security.signin;

import com.google.common.base.Ticker;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import javax.naming.NamingException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks passwords with the directory, and limits guessing. Safe for many threads. */
final class PasswordChecker {
  private static final Logger LOG = LoggerFactory.getLogger(PasswordChecker.class);
  private static final int GUESSES_PER_PERSON = 5;
  private static final int GUESSES_PER_ADDRESS = 30;
  private static final int MAX_NAME_LENGTH = 256;

  /** A directory that hangs must not take all of the server's threads. */
  private static final int MAX_IN_PROGRESS = 16;

  private final LdapDirectory directory;
  private final FailedLoginLimiter byPerson =
      new FailedLoginLimiter(GUESSES_PER_PERSON, Ticker.systemTicker());
  private final FailedLoginLimiter byAddress =
      new FailedLoginLimiter(GUESSES_PER_ADDRESS, Ticker.systemTicker());
  private final Semaphore inProgress = new Semaphore(MAX_IN_PROGRESS);

  PasswordChecker(LdapDirectory directory) {
    this.directory = directory;
  }

  /** Returns the name as the directory spells it, or throws {@link ApiException}. */
  String check(String typed, String password, String address) {
    if (typed.isBlank() || typed.length() > MAX_NAME_LENGTH) {
      throw wrong();
    }
    if (!inProgress.tryAcquire()) {
      throw new ApiException(ErrorCode.BUSY, "Too many people are signing in; try again");
    }
    List<Runnable> uncounts = new ArrayList<>();
    try {
      uncounts.add(byAddress.begin(address));
      Optional<LdapDirectory.Person> person = directory.find(typed.strip());
      // By entry, since a directory takes many spellings for one name.
      String key =
          person.map(LdapDirectory.Person::dn).orElse(typed.strip().toLowerCase(Locale.ROOT));
      uncounts.add(byPerson.begin(key));
      if (person.isPresent() && directory.accepts(person.get(), password)) {
        return person.get().name();
      }
      uncounts.clear();
      // An unknown name may be a password in the wrong field.
      LOG.info(
          "A wrong password for {} came from {}",
          person.map(LdapDirectory.Person::name).orElse("an unknown name"),
          address);
      throw wrong();
    } catch (IOException | NamingException e) {
      LOG.warn("Cannot ask the directory; check the settings security.ldap.*: {}", e.toString());
      throw new ApiException(
          ErrorCode.UNAVAILABLE, "The directory cannot be asked; the master's log says why", e);
    } finally {
      uncounts.forEach(Runnable::run);
      inProgress.release();
    }
  }

  private static ApiException wrong() {
    return ApiException.unauthorized("The name or the password is wrong");
  }
}
