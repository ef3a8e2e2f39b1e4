package io.logloom.alerts.notify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.logloom.alerts.notify.Notification.Details;
import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.client.api.Excerpt;
import io.logloom.client.print.Terminal;
import io.logloom.core.Json;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Formats a notification for each channel. */
record NotificationText(Notification notification, Details details) {
  private static final int MAX_SUBJECT = 200;

  /** Slack splits a text that is longer than 4,000 characters. */
  private static final int MAX_SLACK_SAMPLES = 2_500;

  /** One line. It breaks up {@code =?}, which a mail program would take for encoded text. */
  String subject() {
    String subject =
        "Logloom alert %s for '%s': %s"
            .formatted(
                notification.kind() == Kind.FIRING ? "triggered" : "recovered",
                notification.application(),
                notification.summary());
    return Excerpt.shorten(Terminal.printable(subject).replace("=?", "= ?"), MAX_SUBJECT);
  }

  String mailBody() {
    return Terminal.printable(notification.summary() + "\n\n" + facts() + samples());
  }

  /** Escaped, so that log text cannot mention a Slack channel or hide a link. */
  JsonNode forSlack() {
    String samples = Excerpt.shorten(Terminal.printable(samples()), MAX_SLACK_SAMPLES);
    String text = subject() + "\n" + Terminal.printable(facts()) + samples;
    return Json.MAPPER
        .createObjectNode()
        .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
        .put("mrkdwn", false)
        .put("unfurl_links", false)
        .put("unfurl_media", false);
  }

  JsonNode forWebhook() {
    ObjectNode json = Json.MAPPER.valueToTree(notification);
    json.remove(List.of("silenced", "deliveries", "details"));
    return json.setAll(Json.MAPPER.<ObjectNode>valueToTree(details));
  }

  private String facts() {
    return """
        Application: %s
        Rule: %s (%s)
        Query: %s
        Time: %s
        %s
        """
        .formatted(
            notification.application(),
            notification.rule(),
            details.condition(),
            details.query(),
            notification.time(),
            details.link());
  }

  private String samples() {
    List<Excerpt> samples = details.samples();
    if (samples.isEmpty()) {
      return "";
    }
    long total = Math.max(samples.size(), notification.count());
    String texts = samples.stream().map(NotificationText::sample).collect(joining("\n\n"));
    return "\nShowing %d of %d:\n\n%s\n".formatted(samples.size(), total, texts);
  }

  private static String sample(Excerpt event) {
    String thread = event.thread() == null ? null : "[" + event.thread() + "]";
    Stream<String> header =
        Stream.of(
            event.timestamp(), event.level(), event.stream(), event.host(), thread, event.logger());
    String known = header.filter(Objects::nonNull).collect(joining(" "));
    return known + " (id " + event.id() + ")\n" + event.text();
  }
}
