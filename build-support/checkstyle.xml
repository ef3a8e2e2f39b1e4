<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's business; these rules are about what it cannot see. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="450"/>
  </module>
  <module name="JavadocPackage"/>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="JavadocPackage|MissingJavadocType"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <!-- Tests may read the system's clock. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="clock"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <!-- These stamp an event or a document with the time, or pass it to the code that decides. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="clock"/>
    <property name="files" value="[\\/](AclSynchronizer|AgentLog|Checkout|DatagramReassembler|DropCounter|EventLog|ExitRecorder|ImportInput|JsonLinesHandler|LiveClusterState|Member|OtlpHandler|PrintedEvents|PulseHandler|Responder|SaversPage|ServiceEventHandler|ServiceRunnable|SolrQuery|SyslogHandler|WebUi|WholeLog)\.java"/>
  </module>
  <!-- These measure or limit real waits for threads, sockets and files. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="clock"/>
    <property name="files" value="[\\/](Agent|Backlog|BrokerClocks|KafkaTopicReader|SharedPublisher|SourceResolver|Topic)\.java"/>
  </module>
  <module name="TreeWalker">
    <module name="RegexpSinglelineJava">
      <property name="id" value="clock"/>
      <property name="format" value="System\.(currentTimeMillis|nanoTime)\(|(Instant|Date|Time)\.now\(\)"/>
      <property name="ignoreComments" value="true"/>
      <property name="message" value="Take an InstantSource or a Ticker from the caller, or wait with a Deadline."/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="IllegalImport">
      <property name="regexp" value="true"/>
      <property name="illegalPkgs" value=".*\.shaded\..*, .*\.thirdparty\..*"/>
    </module>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="UnusedLocalVariable"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="OneTopLevelClass"/>
    <module name="ModifierOrder"/>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>
    <!-- A command's annotation has its description. -->
    <module name="MissingJavadocType">
      <property name="skipAnnotations" value="Command"/>
    </module>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="TodoComment"/>
  </module>
</module>
