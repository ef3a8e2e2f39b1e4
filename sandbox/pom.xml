<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sandbox</artifactId>
  <description>Logloom with its own ZooKeeper, Kafka, HDFS and YARN on one machine</description>

  <dependencies>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>master</artifactId>
    </dependency>
  </dependencies>
</project>
