<?xml version="1.0" encoding="UTF-8"?>
<!--
  The master's settings, under CDAP's names. A cdap-site.xml beside this file is read too, and this
  file wins. The sandbox reads neither.
-->
<configuration>
  <!-- Required: host:port,... -->
  <!--
  <property>
    <name>zookeeper.quorum</name>
    <value>zk1:2181,zk2:2181,zk3:2181</value>
  </property>
  -->

  <!-- Every node that runs a saver or a program must reach the brokers by these names. -->
  <!--
  <property>
    <name>kafka.seed.brokers</name>
    <value>kafka1:9092,kafka2:9092</value>
  </property>
  -->
</configuration>
