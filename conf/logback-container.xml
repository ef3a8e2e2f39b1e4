<?xml version="1.0" encoding="UTF-8"?>
<!--
  Logging for the programs that `logloom run` starts. An edit affects only programs started later.
  A logback.xml in a program's jar takes this file's place, and the logs are still shipped.
  A program may bring any Logback from 1.2 to 1.6, so use only what all of them understand.
-->
<configuration>
  <define name="CONTAINER_LOG_DIR" class="io.logloom.logback.ContainerLogDirectory"/>

  <!-- `logloom run` supplies the brokers and the stream. docs/send/sending-logs.md has the settings. -->
  <appender name="logloom" class="io.logloom.logback.LogloomAppender"/>

  <!-- The container's own copy, which YARN's web pages and `yarn logs` show. -->
  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${CONTAINER_LOG_DIR}/program.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
      <fileNamePattern>${CONTAINER_LOG_DIR}/program.log.%d{yyyy-MM-dd}</fileNamePattern>
      <maxHistory>14</maxHistory>
    </rollingPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{ISO8601} %p [%t] %c: %m%n</pattern>
    </encoder>
  </appender>

  <!-- In this order, or the harvester stores a shutdown hook's last line a second time. -->
  <root level="INFO">
    <appender-ref ref="file"/>
    <appender-ref ref="logloom"/>
  </root>
</configuration>
