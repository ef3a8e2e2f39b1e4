<?xml version="1.0" encoding="UTF-8"?>
<!-- Needs a jar of ErrorDigest.java in the lib directory. -->
<configuration>
  <appender name="digest" class="example.ErrorDigest">
    <directory>digests</directory>
  </appender>

  <root level="ERROR">
    <appender-ref ref="digest"/>
  </root>
</configuration>
