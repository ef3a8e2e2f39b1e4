<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>client</artifactId>
  <description>The Java client of the HTTP API</description>

  <properties>
    <carries.hadoop>false</carries.hadoop>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <!-- For the master, which writes the API's records with Jackson. Commands run without it. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
