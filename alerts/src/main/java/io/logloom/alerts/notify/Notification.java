package io.logloom.alerts.notify;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.logloom.alerts.rules.Profile;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.search.output.Excerpt;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * That a rule fired or recovered, and what became of the news.
 *
 * @param details kept only until every delivery is over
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

  /** What happened. */
  public enum Kind {
    @JsonProperty("firing")
    FIRING,
    @JsonProperty("recovered")
    RECOVERED
  }

  /** What only the messages say. */
  public record Details(String query, String condition, String link, List<Excerpt> samples) {}

  /**
   * Its way to one profile.
   *
   * @param error of the last attempt
   * @param nextAttempt an ISO time; at once, if it is pending and has none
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

  /** Nothing if the rules no longer have the profile that the delivery is for. */
  public Optional<Profile> profileOf(Delivery delivery, RuleSet rules) {
    return rules.profile(application, delivery.profile(), delivery.channel());
  }

  boolean waits() {
    return deliveries.stream().anyMatch(delivery -> delivery.state() == State.PENDING);
  }

  public Notification withoutDetails() {
    return with(deliveries, null);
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
