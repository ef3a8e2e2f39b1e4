package io.logloom.input;

/**
 * The {@link Shipper#OPTIONS} as bean properties, for the frameworks that configure by them. One
 * that is not set comes from the system properties; {@code docs/send/sending-logs.md} lists them.
 */
public interface AppenderOptions {
  void set(String option, String value);

  default void setUrl(String value) {
    set("url", value);
  }

  default void setTransport(String value) {
    set("transport", value);
  }

  default void setCollectors(String value) {
    set("collectors", value);
  }

  default void setTokenFile(String value) {
    set("tokenFile", value);
  }

  default void setBrokers(String value) {
    set("brokers", value);
  }

  default void setTopic(String value) {
    set("topic", value);
  }

  default void setPartitionKey(String value) {
    set("partitionKey", value);
  }

  default void setKafkaClient(String value) {
    set("kafkaClient", value);
  }

  default void setNamespace(String value) {
    set("namespace", value);
  }

  default void setApplication(String value) {
    set("application", value);
  }

  default void setProgram(String value) {
    set("program", value);
  }

  default void setRun(String value) {
    set("run", value);
  }

  default void setInstance(String value) {
    set("instance", value);
  }

  default void setCallerData(String value) {
    set("callerData", value);
  }

  default void setBufferBytes(String value) {
    set("bufferBytes", value);
  }

  default void setSpoolBytes(String value) {
    set("spoolBytes", value);
  }

  default void setSpoolDir(String value) {
    set("spoolDir", value);
  }

  default void setFlushTimeoutMs(String value) {
    set("flushTimeoutMs", value);
  }
}
