<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>runnables</artifactId>
  <description>What runs in YARN: the log saver</description>

  <dependencies>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>store</artifactId>
    </dependency>
  </dependencies>
</project>
