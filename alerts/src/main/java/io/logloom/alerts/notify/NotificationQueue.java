package io.logloom.alerts.notify;

import io.logloom.alerts.notify.Notification.Delivery;
import io.logloom.alerts.notify.Notification.State;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.time.RetryPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pending notifications, and a history of the latest finished ones. Each profile gets its
 * notifications in order, one at a time. Not thread-safe.
 */
public final class NotificationQueue {
  /** How many finished notifications are kept. */
  public static final int KEPT = 100;

  static final int MAX_WAITING = 500;
  static final Duration GIVE_UP_AFTER = Duration.ofDays(1);

  private static final Logger LOG = LoggerFactory.getLogger(NotificationQueue.class);
  private static final RetryPolicy RETRY =
      RetryPolicy.doubling(Duration.ofSeconds(1), Duration.ofMinutes(1));

  private final NotificationSender sender;
  private final List<Notification> notifications;

  public NotificationQueue(NotificationSender sender, List<Notification> stored) {
    this.sender = sender;
    this.notifications = new ArrayList<>(stored);
  }

  /** Oldest first. */
  public List<Notification> all() {
    return List.copyOf(notifications);
  }

  public void add(Notification notification) {
    notifications.add(notification);
    List<Notification> waiting = waiting();
    if (waiting.size() > MAX_WAITING) {
      Notification oldest = waiting.get(0);
      SendFailure full = new SendFailure("More than " + MAX_WAITING + " were waiting", false);
      replace(oldest, (delivery, key) -> failed(oldest, delivery, full, 0));
    }
    forgetOld();
  }

  /** Records the outcome of the attempts that have ended. Returns whether the queue changed. */
  public boolean collect(long now) {
    boolean changed = false;
    for (Notification notification : waiting()) {
      changed |=
          replace(notification, (delivery, key) -> collect(notification, delivery, key, now));
    }
    forgetOld();
    return changed;
  }

  private Delivery collect(Notification notification, Delivery delivery, String key, long now) {
    if (!sender.hasEnded(key)) {
      return delivery;
    }
    return sender
        .failureOf(key)
        .map(failure -> failed(notification, delivery, failure, now))
        .orElseGet(() -> delivery.afterAttempt(State.SENT, null, null));
  }

  /** Starts the attempts that are due. Call it only after the queue has been committed. */
  public void dispatch(RuleSet rules, long now) {
    Set<List<?>> busy = new HashSet<>();
    Set<String> current = new HashSet<>();
    for (Notification notification : notifications) {
      for (int i = 0; i < notification.deliveries().size(); i++) {
        Delivery delivery = notification.deliveries().get(i);
        if (delivery.state() != State.PENDING) {
          continue;
        }
        String key = keyOf(notification, i);
        current.add(key);
        if (busy.add(List.of(notification.application(), delivery.profile(), delivery.channel()))
            && (delivery.nextAttempt() == null || millis(delivery.nextAttempt()) <= now)) {
          sender.attempt(key, notification, notification.profileOf(delivery, rules).orElse(null));
        }
      }
    }
    sender.forgetAllBut(current);
  }

  private boolean replace(Notification old, BiFunction<Delivery, String, Delivery> update) {
    List<Delivery> deliveries = new ArrayList<>(old.deliveries());
    for (int i = 0; i < deliveries.size(); i++) {
      if (deliveries.get(i).state() == State.PENDING) {
        deliveries.set(i, update.apply(deliveries.get(i), keyOf(old, i)));
      }
    }
    if (deliveries.equals(old.deliveries())) {
      return false;
    }
    notifications.set(notifications.indexOf(old), old.with(deliveries, old.details()));
    return true;
  }

  private List<Notification> waiting() {
    return notifications.stream().filter(Notification::hasPendingDelivery).toList();
  }

  private void forgetOld() {
    List<Notification> finished =
        notifications.stream().filter(it -> !it.hasPendingDelivery()).toList();
    notifications.removeAll(finished.subList(0, Math.max(0, finished.size() - KEPT)));
  }

  private static Delivery failed(
      Notification notification, Delivery delivery, SendFailure failure, long now) {
    boolean again =
        failure.isRetryable() && now - millis(notification.time()) < GIVE_UP_AFTER.toMillis();
    if (!again || delivery.attempts() == 0) {
      LOG.warn(
          "Cannot notify {} of {}, and will {}: {}",
          delivery.profile(),
          notification.rule(),
          again ? "keep trying" : "not try again",
          failure.getMessage());
    }
    long retryAt = now + RETRY.pauseAfter(delivery.attempts() + 1).toMillis();
    return again
        ? delivery.afterAttempt(State.PENDING, failure.getMessage(), IsoTimeWriter.format(retryAt))
        : delivery.afterAttempt(State.FAILED, failure.getMessage(), null);
  }

  private static String keyOf(Notification notification, int delivery) {
    return "%s/%d/%d"
        .formatted(notification.id(), delivery, notification.deliveries().get(delivery).attempts());
  }

  private static long millis(String time) {
    return Instant.parse(time).toEpochMilli();
  }
}
