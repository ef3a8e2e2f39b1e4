<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.logloom</groupId>
    <artifactId>logloom</artifactId>
    <version>0.2.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>twill-shaded</artifactId>
  <description>Twill with its old Guava and ASM moved out of the way, our tracking page, our final status, our logins and ACLs, and our choice of Java</description>

  <!-- Optional, so that nothing old leaks to the modules that use this jar. -->
  <dependencies>
    <dependency>
      <groupId>io.cdap.twill</groupId>
      <artifactId>twill-yarn</artifactId>
      <optional>true</optional>
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.kafka</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.cdap.twill</groupId>
      <artifactId>twill-zookeeper</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>13.0.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-yarn-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-common</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <!-- The jar is made while compiling, so that "mvn compile" and "mvn test" find Twill in it. -->
  <build>
    <plugins>
      <!-- Plugins of one phase run in the order in which they are named. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>default-jar</id>
            <phase>compile</phase>
            <configuration>
              <forceCreation>true</forceCreation>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>io.cdap.twill:*</include>
                  <include>com.google.guava:guava</include>
                  <include>org.ow2.asm:asm</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>com.google.common</pattern>
                  <shadedPattern>org.apache.twill.shaded.guava</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>org.apache.twill.shaded.asm</shadedPattern>
                </relocation>
                <!-- Twill has no setting for the command; the master ships this script. -->
                <relocation>
                  <rawString>true</rawString>
                  <pattern>\$JAVA_HOME/bin/java</pattern>
                  <shadedPattern>sh resources.jar/resources/java.sh</shadedPattern>
                </relocation>
                <!-- Nor has it one for the ACLs of its znodes. -->
                <relocation>
                  <rawString>true</rawString>
                  <pattern>^org/apache/zookeeper/ZooKeeper$</pattern>
                  <shadedPattern>io/logloom/coordination/security/TwillZooKeeper</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.cdap.twill:twill-yarn</artifact>
                  <excludes>
                    <exclude>org/apache/twill/internal/appmaster/TrackerService*</exclude>
                    <exclude>org/apache/twill/internal/yarn/Hadoop26YarnAMClient*</exclude>
                    <exclude>org/apache/twill/internal/yarn/AbstractYarnTwillService*</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
