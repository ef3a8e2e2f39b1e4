<?xml version="1.0" encoding="UTF-8"?>
<!--
  Logging for Logloom's own processes: the master, the sandbox, the savers, and Twill's part of every
  container. Whoever starts a process gives it the directory and the name of its file.
  What the master and the savers log is also collected, as system/services/master and
  system/services/log.saver. That needs no appender here.
-->
<configuration>
  <variable name="LOG_FILE" value="${logloom.log.dir}/${logloom.log.name}.log"/>

  <appender name="file" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${LOG_FILE}</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.SizeAndTimeBasedRollingPolicy">
      <fileNamePattern>${LOG_FILE}.%d{yyyy-MM-dd}.%i</fileNamePattern>
      <maxFileSize>100MB</maxFileSize>
      <maxHistory>14</maxHistory>
      <totalSizeCap>1GB</totalSizeCap>
    </rollingPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{ISO8601} %p [%t] %c: %m%n</pattern>
    </encoder>
  </appender>

  <!-- Libraries have levels of their own, so that the root's level is that of Logloom's code. -->
  <logger name="com" level="WARN"/>
  <logger name="io.netty" level="WARN"/>
  <logger name="io.undertow" level="WARN"/>
  <logger name="org" level="WARN"/>
  <logger name="org.apache.twill" level="INFO"/>
  <logger name="org.apache.hadoop.util.NativeCodeLoader" level="ERROR"/>

  <!-- The sandbox's broker and mini cluster. -->
  <!-- With Kerberos, it warns whenever a session is closed. -->
  <logger name="org.apache.zookeeper.Login" level="ERROR"/>
  <logger name="kafka" level="WARN"/>
  <logger name="state.change.logger" level="WARN"/>
  <logger name="BlockStateChange" level="WARN"/>
  <logger name="SecurityLogger" level="WARN"/>
  <logger name="http.requests" level="WARN"/>

  <root level="INFO">
    <appender-ref ref="file"/>
  </root>

  <!--
    The access logs: every HTTP request, and those that carry a credential. To have them, remove the
    comment marks around what follows, and restart the master.
  -->
  <!--
  <appender name="http-access" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logloom.log.dir}/access.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
      <fileNamePattern>${logloom.log.dir}/access.log.%d{yyyy-MM-dd}</fileNamePattern>
      <maxHistory>30</maxHistory>
    </rollingPolicy>
    <encoder>
      <pattern>%m%n</pattern>
    </encoder>
  </appender>
  <logger name="http-access" level="TRACE" additivity="false">
    <appender-ref ref="http-access"/>
  </logger>

  <appender name="external-auth-access" class="ch.qos.logback.core.rolling.RollingFileAppender">
    <file>${logloom.log.dir}/external_auth_access.log</file>
    <rollingPolicy class="ch.qos.logback.core.rolling.TimeBasedRollingPolicy">
      <fileNamePattern>${logloom.log.dir}/external_auth_access.log.%d{yyyy-MM-dd}</fileNamePattern>
      <maxHistory>30</maxHistory>
    </rollingPolicy>
    <encoder>
      <pattern>%m%n</pattern>
    </encoder>
  </appender>
  <logger name="external-auth-access" level="TRACE" additivity="false">
    <appender-ref ref="external-auth-access"/>
  </logger>
  -->
</configuration>
