package io.logloom.master.cluster.programs;

import com.google.common.collect.Maps;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.publish.KafkaSecurity;
import io.logloom.publish.PublisherSettings;
import io.logloom.runnables.collector.Collector;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings that tell a publisher where to send. */
public final class PublisherConfig {
  private static final Logger LOG = LoggerFactory.getLogger(PublisherConfig.class);
  private static final Set<String> FOR_ANYONE =
      Set.of(
          KafkaSettings.BROKERS.key(),
          KafkaSettings.TOPIC.key(),
          KafkaSettings.PARTITION_KEY.key());

  private PublisherConfig() {}

  /**
   * Anyone may read this, so it never holds a secret. Without ZooKeeper it lacks the collectors.
   */
  public static Map<String, String> forAnyone(Settings settings, CollectorDirectory collectors) {
    try {
      return with(settings, collectors.urls());
    } catch (IOException e) {
      LOG.debug("Cannot list the collectors", e);
      return with(settings, "");
    }
  }

  /** A program gets the service's settings for Kafka only where nobody has to sign in. */
  static Map<String, String> forProgram(Settings settings, String urls) throws IOException {
    Map<String, String> values = with(settings, urls);
    if (values.containsKey(PublisherSettings.TRANSPORT)) {
      if (urls.isEmpty()) {
        throw new IOException(
            "On a secured cluster programs log through collectors, and none is running; set "
                + CollectorSettings.INSTANCES.key());
      }
      List<String> all = List.of(urls.split(","));
      List<String> problems =
          all.stream().flatMap(url -> Collector.tokenProblem(settings, url).stream()).toList();
      if (problems.size() == all.size()) {
        throw new IOException(
            "The program could not log through %s: %s".formatted(urls, problems.get(0)));
      }
      return values;
    }
    values.remove(PublisherSettings.COLLECTORS);
    if (!settings.get(AccessSettings.ENABLED)) {
      values.putAll(
          Maps.filterKeys(settings.toMap(), key -> key.startsWith(KafkaSettings.CLIENT_PREFIX)));
    }
    return values;
  }

  private static Map<String, String> with(Settings settings, String collectorUrls) {
    Map<String, String> values =
        new TreeMap<>(Maps.filterKeys(settings.toMap(), FOR_ANYONE::contains));
    values.put(PublisherSettings.COLLECTORS, collectorUrls);
    String protocol = settings.withPrefix(KafkaSettings.CLIENT_PREFIX).get(KafkaSecurity.PROTOCOL);
    if (protocol != null) {
      values.put(PublisherSettings.BROKERS_PROTOCOL, protocol);
    }
    boolean kafkaIsOpen = protocol == null || protocol.equalsIgnoreCase("PLAINTEXT");
    boolean hasCollectors =
        !collectorUrls.isEmpty() || settings.get(CollectorSettings.INSTANCES) > 0;
    // A job's containers have no ticket to show to Kafka, and only a collector checks a token.
    if (KerberosSettings.isOn(settings)
        || (settings.get(AccessSettings.ENABLED) && (hasCollectors || !kafkaIsOpen))) {
      values.put(PublisherSettings.TRANSPORT, "collector");
    }
    return values;
  }
}
