<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Holds the product's sources to layers.xml. -->
<module name="Checker">
  <module name="TreeWalker">
    <module name="ImportControl">
      <property name="file" value="${layers}"/>
      <property name="path" value="[\\/]io[\\/]logloom[\\/]"/>
    </module>
  </module>
</module>
