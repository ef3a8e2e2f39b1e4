<?xml version="1.0" encoding="UTF-8"?>
<!-- A pipeline as it would be written for CDAP, with CDAP's class names and properties. -->
<configuration>
  <property name="cdap.log.saver.instance.id" value="instanceId"/>

  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d{ISO8601} %p [%t:%C{1}@%L] %m%n</pattern></encoder>
  </appender>

  <appender name="orders" class="io.cdap.cdap.logging.plugins.RollingLocationLogAppender">
    <basePath>kept/text</basePath>
    <filePath>orders/saver-${cdap.log.saver.instance.id}.log</filePath>
    <dirPermissions>711</dirPermissions>
    <filePermissions>600</filePermissions>
    <fileMaxInactiveTimeMs>900000</fileMaxInactiveTimeMs>
    <rollingPolicy class="io.cdap.cdap.logging.plugins.FixedWindowRollingPolicy">
      <fileNamePattern>saver-${cdap.log.saver.instance.id}.log.%i</fileNamePattern>
      <minIndex>1</minIndex>
      <maxIndex>5</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="io.cdap.cdap.logging.plugins.SizeBasedTriggeringPolicy">
      <maxFileSize>1MB</maxFileSize>
    </triggeringPolicy>
    <encoder>
      <pattern>%relative %thread %level %logger{20} - %msg%n</pattern>
      <immediateFlush>false</immediateFlush>
    </encoder>
  </appender>

  <logger name="shop.Orders" level="INFO"><appender-ref ref="orders"/></logger>
  <root level="INFO"><appender-ref ref="console"/></root>
</configuration>
