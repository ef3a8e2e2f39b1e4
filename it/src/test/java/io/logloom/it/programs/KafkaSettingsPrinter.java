package io.logloom.it.programs;

import io.logloom.publish.PublisherSettings;
import java.util.Map;

/** Prints the settings that its appender has for Kafka's client, and its system properties. */
public final class KafkaSettingsPrinter {
  private KafkaSettingsPrinter() {}

  public static void main(String[] args) {
    System.out.println("client " + PublisherSettings.overSystemProperties(Map.of()).kafkaClient());
    System.out.println("properties " + System.getProperties().stringPropertyNames());
  }
}
