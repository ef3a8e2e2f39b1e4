package io.logloom.benchmarks.appender;

/** An appender on the root logger of a framework, with default settings but for those named. */
enum MeasuredAppender {
  LOGBACK(
      "Logloom, from Logback",
      Framework.LOGBACK,
      logback("<appender name='only' class='io.logloom.logback.LogloomAppender'/>")),
  LOG4J2("Logloom, from Log4j 2", Framework.LOG4J2, log4j2("<Logloom name='only'/>")),
  LOG4J1(
      "Logloom, from Log4j 1",
      Framework.LOG4J1,
      "log4j.rootLogger=ALL, only\nlog4j.appender.only=io.logloom.log4j1.LogloomAppender"),
  JUL(
      "Logloom, from java.util.logging",
      Framework.JUL,
      ".level=FINE\njdk.level=INFO\njavax.level=INFO\nhandlers=io.logloom.jul.LogloomHandler"),
  CDAP("CDAP's serializer alone", Framework.CDAP_SERIALIZER, "<configuration/>"),
  KAFKA_ZSTD("Log4j 2's Kafka appender, zstd", Framework.LOG4J2, kafka("zstd")),
  KAFKA_PLAIN("Log4j 2's Kafka appender, uncompressed", Framework.LOG4J2, kafka("none")),
  FILE(
      "Logback's FileAppender",
      Framework.LOGBACK,
      logback(
          """
          <appender name='only' class='ch.qos.logback.core.FileAppender'>
            <file>program.log</file><encoder><pattern>%d %p [%t] %c: %m %X%n</pattern></encoder>
          </appender>
          """));

  final Framework framework;
  final String configuration;
  private final String description;

  MeasuredAppender(String description, Framework framework, String configuration) {
    this.description = description;
    this.framework = framework;
    this.configuration = configuration;
  }

  boolean isLogloom() {
    return description.startsWith("Logloom");
  }

  @Override
  public String toString() {
    return description;
  }

  private static String logback(String appender) {
    return "<configuration>%s<root level='TRACE'><appender-ref ref='only'/></root></configuration>"
        .formatted(appender);
  }

  private static String log4j2(String appender) {
    return """
        <Configuration><Appenders>%s</Appenders>
          <Loggers><Root level='ALL'><AppenderRef ref='only'/></Root></Loggers>
        </Configuration>
        """
        .formatted(appender);
  }

  /** It does not wait for Kafka, and gathers as much and as long as Logloom's appender does. */
  private static String kafka(String compression) {
    return log4j2(
        """
        <Kafka name='only' topic='${sys:logloom.log.kafka.topic}' syncSend='false'>
          <PatternLayout pattern='%d %p [%t] %c: %m %X%n'/>
          <Property name='bootstrap.servers'>${sys:logloom.kafka.seed.brokers}</Property>
          <Property name='compression.type'>COMPRESSION</Property>
          <Property name='compression.zstd.level'>1</Property>
          <Property name='linger.ms'>100</Property>
          <Property name='batch.size'>262144</Property>
        </Kafka>
        """
            .replace("COMPRESSION", compression));
  }
}
