package io.logloom.alerts.notify;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.logloom.alerts.rules.Profile;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.client.api.Excerpt;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A notification that a rule fired or recovered, with the state of its deliveries.
 *
 * @param details kept only until every delivery has ended
 */
public record Notification(
    String id,
    String time,
    String rule,
    String application,
    Kind kind,
    @Nullable String group,
    long count,
    String summary,
    boolean silenced,
    List<Delivery> deliveries,
    @Nullable Details details) {

  public Notification {
    details = anyPending(deliveries) ? details : null;
  }

  /** Whether the rule fired or recovered. */
  public enum Kind {
    @JsonProperty("firing")
    FIRING,
    @JsonProperty("recovered")
    RECOVERED
  }

  /** What is needed only to write the messages. */
  public record Details(String query, String condition, String link, List<Excerpt> samples) {}

  /**
   * The delivery to one profile.
   *
   * @param error of the last attempt
   * @param nextAttempt an ISO time; a pending delivery without one is due now
   */
  public record Delivery(
      String profile,
      Profile.Channel channel,
      State state,
      int attempts,
      @Nullable String error,
      @Nullable String nextAttempt) {
    public static Delivery to(Profile profile) {
      return new Delivery(profile.name(), profile.channel(), State.PENDING, 0, null, null);
    }

    Delivery afterAttempt(State outcome, @Nullable String failure, @Nullable String retryAt) {
      return new Delivery(profile, channel, outcome, attempts + 1, failure, retryAt);
    }
  }

  /** How far a delivery is. */
  public enum State {
    @JsonProperty("pending")
    PENDING,
    @JsonProperty("sent")
    SENT,
    @JsonProperty("failed")
    FAILED
  }

  /** The delivery's profile, or empty if it has been removed from the rules. */
  public Optional<Profile> profileOf(Delivery delivery, RuleSet rules) {
    // Search all of the application's rules, since the rule that fired may have changed.
    return rules.rules().stream()
        .filter(other -> other.application().name().equals(application))
        .flatMap(other -> other.profiles().stream())
        .filter(it -> it.name().equals(delivery.profile()) && it.channel() == delivery.channel())
        .findFirst();
  }

  boolean hasPendingDelivery() {
    return anyPending(deliveries);
  }

  private static boolean anyPending(List<Delivery> deliveries) {
    return deliveries.stream().anyMatch(delivery -> delivery.state() == State.PENDING);
  }

  public Notification withoutSamples() {
    return details == null
        ? this
        : with(
            deliveries,
            new Details(details.query(), details.condition(), details.link(), List.of()));
  }

  Notification with(List<Delivery> newDeliveries, @Nullable Details newDetails) {
    return new Notification(
        id,
        time,
        rule,
        application,
        kind,
        group,
        count,
        summary,
        silenced,
        newDeliveries,
        newDetails);
  }
}
