<?xml version="1.0" encoding="UTF-8"?>
<!-- Keeps what the audit loggers say as text: a file for each application and saver. -->
<configuration>
  <contextName>audit</contextName>

  <appender name="files" class="io.logloom.runnables.pipeline.rolling.RollingLocationLogAppender">
    <basePath>audit</basePath>
    <filePath>audit-instanceId.log</filePath>
    <dirPermissions>750</dirPermissions>
    <filePermissions>640</filePermissions>
    <fileMaxInactiveTimeMs>600000</fileMaxInactiveTimeMs>
    <rollingPolicy class="io.logloom.runnables.pipeline.rolling.FixedWindowRollingPolicy">
      <fileNamePattern>audit-instanceId.log.%i</fileNamePattern>
      <maxIndex>20</maxIndex>
    </rollingPolicy>
    <triggeringPolicy class="io.logloom.runnables.pipeline.rolling.SizeBasedTriggeringPolicy">
      <!-- The site setting log.pipeline.audit.size changes it. -->
      <maxFileSize>${size:-128MB}</maxFileSize>
    </triggeringPolicy>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{ISO8601, UTC} %p %X{.programId} %c - %m%n</pattern>
    </encoder>
  </appender>

  <logger name="audit" level="INFO">
    <appender-ref ref="files"/>
  </logger>
</configuration>
