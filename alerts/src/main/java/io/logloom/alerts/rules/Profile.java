package io.logloom.alerts.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/** Somewhere to send notifications. */
public sealed interface Profile {
  String name();

  Channel channel();

  /** How notifications are sent. */
  enum Channel {
    EMAIL,
    SLACK,
    WEBHOOK;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One mail to all the addresses. */
  record Email(String name, List<InternetAddress> addresses) implements Profile {
    @Override
    public Channel channel() {
      return Channel.EMAIL;
    }
  }

  /** An HTTP POST. The URL is a secret, since anyone who has it can post there. */
  record Hook(String name, Channel channel, URI url) implements Profile {
    @Override
    public String toString() {
      return name;
    }
  }
}
