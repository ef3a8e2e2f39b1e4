package io.logloom.alerts.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.alerts.notify.Notification.Details;
import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.client.api.Excerpt;
import java.util.List;
import org.junit.jupiter.api.Test;

final class NotificationTextTest {
  @Test
  void peopleGetReorderingCharactersSpelledOutAndWebhooksTheTextItself() {
    String text = "paid\u202e001";

    Excerpt sample =
        new Excerpt("1", "T", "ERROR", "a/b/c", null, null, text, null, null, null, null);
    Details details = new Details("paid", "any event", "http://127.0.0.1/", List.of(sample));
    NotificationText formatted =
        new NotificationText(
            new Notification(
                "1", "T", "b/r", "b", Kind.FIRING, text, 1, text, false, List.of(), details),
            details);

    assertThat(
            List.of(
                formatted.subject(),
                formatted.mailBody(),
                formatted.forSlack().path("text").asText()))
        .allSatisfy(shown -> assertThat(shown).contains("paid\\u202e001").doesNotContain(text));
    assertThat(formatted.forWebhook().at("/samples/0/message").asText()).isEqualTo(text);
  }
}
