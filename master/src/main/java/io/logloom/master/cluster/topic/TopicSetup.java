package io.logloom.master.cluster.topic;

import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicReadAccess;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;

/** What a master needs of the topic to start, and how an admin gets it from Kafka. */
public final class TopicSetup {
  private TopicSetup() {}

  /** Creates the topic or checks it. A new installation with Kerberos refuses an open one. */
  public static void prepare(Settings settings, TopicOwnership ownership) throws IOException {
    Topic topic = ownership.topic();
    if (mustBeClosed(settings) && new Checkpoints(ownership.coordination()).all().isEmpty()) {
      TopicReadAccess readers = TopicReadAccess.of(settings, topic);
      if (readers.extent() == TopicReadAccess.Extent.ANYONE) {
        throw new IOException(exposure(topic, readers) + ". " + howToClose(settings));
      }
    }
    boolean created = topic.createIfMissing();
    topic.awaitFit(created);
    if (created) {
      ownership.record();
    }
  }

  public static boolean mustBeClosed(Settings settings) {
    return KerberosSettings.isOn(settings) && !settings.get(KafkaSettings.OPEN_TOPIC_ALLOWED);
  }

  public static String exposure(Topic topic, TopicReadAccess readers) {
    return "Anyone can read topic %s, which holds logs before redaction: %s"
        .formatted(topic.name(), readers.evidence());
  }

  public static String howToClose(Settings settings) {
    return ("Use a SASL listener of brokers with an authorizer, and let only the service read: '%s'."
            + " If something else keeps others out, set %s.")
        .formatted(
            aclCommand(
                settings, "Create", "Describe", "DescribeConfigs", "Read", "Write", "Delete"),
            KafkaSettings.OPEN_TOPIC_ALLOWED.key());
  }

  /** The command that allows the service these operations on the topic. */
  public static String aclCommand(Settings settings, String... operations) {
    return "kafka-acls.sh --add --topic %s --allow-principal %s --operation %s"
        .formatted(
            settings.get(KafkaSettings.TOPIC),
            principal(settings),
            String.join(" --operation ", operations));
  }

  /** As Kafka's default rules map it. Without Kerberos, only the admin knows the name. */
  public static String principal(Settings settings) {
    return "User:"
        + settings.get(KerberosSettings.PRINCIPAL).orElse("NAME").replaceFirst("[/@].*", "");
  }
}
