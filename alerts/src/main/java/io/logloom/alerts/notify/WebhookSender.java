package io.logloom.alerts.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.logloom.alerts.rules.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.util.Base64;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;

/** Posts to Slack and to webhooks. It follows no redirect. Safe for many threads. */
final class WebhookSender {
  private final Supplier<HttpClient> client =
      Suppliers.memoize(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(NotificationSender.TIMEOUT)
                  .build());

  void send(NotificationText text, Profile.Hook hook) throws SendFailure {
    Object body = hook.channel() == Profile.Channel.SLACK ? text.forSlack() : text.forWebhook();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(hook.url())
            .timeout(NotificationSender.TIMEOUT)
            .header("Content-Type", "application/json")
            .header("Idempotency-Key", text.notification().id())
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
    String login = hook.url().getUserInfo();
    if (login != null) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    int status = statusOf(request.build());
    if (status / 100 != 2) {
      throw new SendFailure(
          "The server answered with status " + status,
          status >= 500 || status == 408 || status == 429);
    }
  }

  private int statusOf(HttpRequest request) throws SendFailure {
    try {
      // The body is left unread: it may quote the URL, or never end.
      HttpResponse<InputStream> response =
          client.get().send(request, HttpResponse.BodyHandlers.ofInputStream());
      response.body().close();
      return response.statusCode();
    } catch (HttpTimeoutException e) {
      throw new SendFailure(
          "No answer in " + NotificationSender.TIMEOUT.toSeconds() + " seconds", true);
    } catch (ConnectException e) {
      throw new SendFailure("Cannot connect: the host is unknown, or refuses", true);
    } catch (SSLException e) {
      throw new SendFailure("TLS failed; does the master's Java trust the certificate?", true);
    } catch (IOException e) {
      throw new SendFailure("The connection broke", true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SendFailure("The master was stopping", true);
    }
  }
}
