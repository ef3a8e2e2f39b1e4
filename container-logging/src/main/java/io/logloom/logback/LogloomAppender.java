package io.logloom.logback;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.logloom.publish.OwnThreads;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ships Logback's events to Logloom. It does no IO on the logging thread, so it needs no {@code
 * AsyncAppender} around it. A property that is not set comes from the system properties; {@code
 * docs/sending-logs.md} lists them.
 */
public final class LogloomAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private final Map<String, String> properties = new HashMap<>();
  private volatile @Nullable SharedPublisher publisher;
  private volatile boolean callerData;

  @Override
  public synchronized void start() {
    if (isStarted()) {
      return;
    }
    try {
      PublisherSettings settings = PublisherSettings.overSystemProperties(properties);
      callerData = settings.callerData();
      publisher = SharedPublisher.acquire(settings);
      super.start();
    } catch (IllegalArgumentException e) {
      addError("Logs will not be sent to Logloom: " + e.getMessage());
    }
  }

  @Override
  public synchronized void stop() {
    super.stop();
    SharedPublisher released = publisher;
    publisher = null;
    if (released != null) {
      released.release();
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    SharedPublisher current = publisher;
    if (current != null && !OwnThreads.isCurrent()) {
      current.publish(new LogbackEvent(event, callerData));
    }
  }

  public void setBrokers(String value) {
    properties.put(PublisherSettings.BROKERS, value);
  }

  public void setTopic(String value) {
    properties.put(PublisherSettings.TOPIC, value);
  }

  public void setPartitionKey(String value) {
    properties.put(PublisherSettings.PARTITION_KEY, value);
  }

  public void setNamespace(String value) {
    properties.put(PublisherSettings.NAMESPACE, value);
  }

  public void setApplication(String value) {
    properties.put(PublisherSettings.APPLICATION, value);
  }

  public void setProgram(String value) {
    properties.put(PublisherSettings.PROGRAM, value);
  }

  public void setRun(String value) {
    properties.put(PublisherSettings.RUN, value);
  }

  public void setInstance(String value) {
    properties.put(PublisherSettings.INSTANCE, value);
  }

  public void setCallerData(String value) {
    properties.put(PublisherSettings.CALLER_DATA, value);
  }

  public void setBufferBytes(String value) {
    properties.put(PublisherSettings.BUFFER_BYTES, value);
  }

  public void setSpoolBytes(String value) {
    properties.put(PublisherSettings.SPOOL_BYTES, value);
  }

  public void setSpoolDir(String value) {
    properties.put(PublisherSettings.SPOOL_DIRECTORY, value);
  }

  public void setFlushTimeoutMs(String value) {
    properties.put(PublisherSettings.FLUSH_TIMEOUT, value);
  }

  /** Passes {@code name=value} to Kafka's client. May be given many times. */
  public void addKafkaClient(String setting) {
    String[] parts = setting.split("=", 2);
    if (parts.length == 2) {
      properties.put(PublisherSettings.KAFKA_CLIENT_PREFIX + parts[0].trim(), parts[1].trim());
    } else {
      // The text is left out because it may be a password.
      addError("A kafkaClient element must hold name=value, but one has no '='");
    }
  }
}
