<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.2.0-SNAPSHOT</version>
  </parent>

  <artifactId>zk-coordination</artifactId>
  <description>Leadership, membership, partition assignment and checkpoints in ZooKeeper</description>

  <properties>
    <oldest.zookeeper.version>3.5.5</oldest.zookeeper.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.logloom</groupId>
      <artifactId>core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.zookeeper</groupId>
      <artifactId>zookeeper</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.curator</groupId>
      <artifactId>curator-recipes</artifactId>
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
        <executions>
          <!-- OldestServerTest runs it as a process, since the client's classes have the same names. -->
          <execution>
            <id>oldest-server</id>
            <phase>process-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.zookeeper</groupId>
                  <artifactId>zookeeper</artifactId>
                  <version>${oldest.zookeeper.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.zookeeper</groupId>
                  <artifactId>zookeeper-jute</artifactId>
                  <version>${oldest.zookeeper.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-api</artifactId>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/oldest-server</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- The master's tests need it to resolve, even when tests are not compiled. -->
              <skip>false</skip>
              <includes>
                <include>**/TestZooKeeper*</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
