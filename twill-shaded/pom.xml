<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>twill-shaded</artifactId>
  <description>Twill with its old Guava and ASM moved out of the way</description>
</project>
