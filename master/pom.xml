<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>master</artifactId>
  <description>Supervision, program launch and the HTTP API</description>

  <dependencies>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>search</artifactId>
    </dependency>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>alerts</artifactId>
    </dependency>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>runnables</artifactId>
    </dependency>
    <!-- At run time too, since the OpenAPI document says which members are @Nullable. -->
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>zk-coordination</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>embedded-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava-testlib</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
