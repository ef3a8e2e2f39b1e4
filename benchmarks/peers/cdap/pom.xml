<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom.peers</groupId>
    <artifactId>peers</artifactId>
    <version>0</version>
  </parent>

  <artifactId>cdap</artifactId>
  <description>CDAP's log saver, without the platform around it</description>

  <dependencies>
    <!-- First, so that SLF4J binds to it. -->
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.2.11</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.14.3</version>
    </dependency>
    <dependency>
      <groupId>io.cdap.cdap</groupId>
      <artifactId>cdap-watchdog</artifactId>
      <version>6.11.0</version>
      <exclusions>
        <exclusion><groupId>org.apache.twill</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
