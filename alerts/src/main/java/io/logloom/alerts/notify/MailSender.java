package io.logloom.alerts.notify;

import com.google.common.base.Throwables;
import io.logloom.alerts.rules.Profile;
import io.logloom.core.settings.AlertSettings;
import io.logloom.core.settings.AlertSettings.SmtpSecurity;
import io.logloom.core.settings.Settings;
import io.logloom.publish.SourceDetector;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** Sends mail over SMTP. Safe for many threads. */
final class MailSender {
  private static final int TLS_PORT = 465;

  private final Settings settings;
  private final Map<String, String> environment;

  MailSender(Settings settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = environment;
  }

  void send(NotificationText text, Profile.Email profile) throws SendFailure {
    String server =
        settings
            .get(AlertSettings.SMTP_SERVER)
            .orElseThrow(
                () -> new SendFailure(AlertSettings.SMTP_SERVER.key() + " is not set", true));
    String password = password();
    Session session = Session.getInstance(properties(server, !password.isEmpty()));
    boolean sent = false;
    try (Transport transport = session.getTransport("smtp")) {
      Message message = message(session, text, profile);
      if (password.isEmpty()) {
        transport.connect();
      } else {
        transport.connect(settings.get(AlertSettings.SMTP_USER).orElseGet(this::sender), password);
      }
      transport.sendMessage(message, message.getAllRecipients());
      sent = true;
    } catch (MessagingException e) {
      // A failure to close the connection must not cause a second mail.
      if (!sent) {
        String reply = String.valueOf(Throwables.getRootCause(e).getMessage());
        throw new SendFailure(
            "Mail server %s: %s"
                .formatted(server, password.isEmpty() ? reply : reply.replace(password, "…")),
            isRetryable(e));
      }
    }
  }

  /** False after a permanent refusal, or if some addresses have already received the mail. */
  private static boolean isRetryable(MessagingException failure) {
    if (failure instanceof SMTPSendFailedException refusal && refusal.getReturnCode() >= 500) {
      return false;
    }
    return !(failure instanceof SendFailedException partly
        && (any(partly.getValidSentAddresses())
            || (any(partly.getInvalidAddresses()) && !any(partly.getValidUnsentAddresses()))));
  }

  private static boolean any(Address @Nullable [] addresses) {
    return addresses != null && addresses.length > 0;
  }

  private Message message(Session session, NotificationText text, Profile.Email profile)
      throws MessagingException {
    MimeMessage message = new MimeMessage(session);
    message.setFrom(sender());
    message.setRecipients(Message.RecipientType.TO, profile.addresses().toArray(Address[]::new));
    message.setSubject(text.subject(), "UTF-8");
    message.setText(text.mailBody(), "UTF-8");
    message.setHeader("Auto-Submitted", "auto-generated");
    message.saveChanges();
    // The same id in every attempt lets mail programs hide a duplicate.
    message.setHeader("Message-ID", "<" + text.notification().id() + "@logloom>");
    return message;
  }

  private String sender() {
    return settings
        .get(AlertSettings.SMTP_FROM)
        .or(() -> settings.get(AlertSettings.SMTP_USER).filter(user -> user.contains("@")))
        .orElseGet(() -> "logloom@" + SourceDetector.localHost());
  }

  /** Read for each mail, so that it can be changed without a restart. */
  private String password() throws SendFailure {
    Optional<String> file = settings.get(AlertSettings.SMTP_PASSWORD_FILE);
    if (file.isEmpty()) {
      return environment.getOrDefault("SMTP_PASSWORD", "");
    }
    try {
      String text = Files.readString(Path.of(file.get()));
      return text.lines().findFirst().orElse("").replace("\uFEFF", "");
    } catch (IOException e) {
      throw new SendFailure("Cannot read the mail password: " + e, true);
    }
  }

  private Properties properties(String server, boolean logsIn) {
    int port = settings.get(AlertSettings.SMTP_PORT);
    SmtpSecurity security = settings.get(AlertSettings.SMTP_SECURITY);
    if (security == SmtpSecurity.AUTO) {
      boolean exposed = logsIn && !server.matches("localhost|127(\\.\\d+){3}");
      security =
          port == TLS_PORT ? SmtpSecurity.TLS : exposed ? SmtpSecurity.STARTTLS : SmtpSecurity.NONE;
    }
    long timeout = NotificationSender.TIMEOUT.toMillis();
    Properties properties = new Properties();
    properties.setProperty("mail.smtp.host", server);
    properties.setProperty("mail.smtp.port", String.valueOf(port));
    properties.setProperty("mail.smtp.localhost", SourceDetector.localHost());
    properties.setProperty("mail.smtp.auth", String.valueOf(logsIn));
    properties.setProperty("mail.smtp.ssl.enable", String.valueOf(security == SmtpSecurity.TLS));
    properties.setProperty(
        "mail.smtp.starttls.required", String.valueOf(security == SmtpSecurity.STARTTLS));
    properties.setProperty("mail.smtp.sendpartial", "true");
    properties.setProperty("mail.smtp.connectiontimeout", String.valueOf(timeout));
    properties.setProperty("mail.smtp.timeout", String.valueOf(3 * timeout));
    properties.setProperty("mail.smtp.writetimeout", String.valueOf(timeout));
    return properties;
  }
}
