package io.logloom.alerts.notify;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.alerts.rules.Profile;
import io.logloom.core.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Runs each delivery attempt on its own thread. It keeps an attempt's outcome until that is
 * committed, so a ZooKeeper failure does not repeat a delivery. Not thread-safe.
 */
public final class NotificationSender {
  /** For connecting, and for each answer. */
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final MailSender mailSender;
  private final WebhookSender webhookSender = new WebhookSender();
  private final Map<String, CompletableFuture<Optional<SendFailure>>> attempts = new HashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("alert-delivery-%d").setDaemon(true).build());

  public NotificationSender(Settings settings, Map<String, String> environment) {
    mailSender = new MailSender(settings, environment);
  }

  /** Starts an attempt, unless one with this key has already been started. */
  void attempt(String key, Notification notification, @Nullable Profile profile) {
    attempts.computeIfAbsent(
        key, begun -> CompletableFuture.supplyAsync(() -> send(notification, profile), threads));
  }

  boolean hasEnded(String key) {
    return attempts.containsKey(key) && attempts.get(key).isDone();
  }

  Optional<SendFailure> failureOf(String key) {
    return requireNonNull(attempts.get(key)).join();
  }

  void forgetAllBut(Set<String> keys) {
    attempts.keySet().retainAll(keys);
  }

  /** Waits a limited time for the running attempts. No more can be started. */
  public void finish() {
    MoreExecutors.shutdownAndAwaitTermination(threads, TIMEOUT.multipliedBy(2));
  }

  private Optional<SendFailure> send(Notification notification, @Nullable Profile profile) {
    try {
      NotificationText text =
          new NotificationText(notification, requireNonNull(notification.details()));
      if (profile instanceof Profile.Email email) {
        mailSender.send(text, email);
      } else if (profile instanceof Profile.Hook hook) {
        webhookSender.send(text, hook);
      } else {
        throw new SendFailure("No rule has this profile any longer", false);
      }
      return Optional.empty();
    } catch (SendFailure failure) {
      return Optional.of(failure);
    } catch (RuntimeException e) {
      return Optional.of(new SendFailure("Sending failed with " + e.getClass().getName(), true));
    }
  }
}
