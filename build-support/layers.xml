<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
  "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!--
  Which of Logloom's packages may use which. Each names only itself and those above it, so that
  dependencies point one way.
-->
<import-control pkg="io.logloom">
  <!-- Libraries are the POMs' business. -->
  <allow pkg="(?!io\.logloom\.).*" regex="true"/>
  <!-- The packages of container-logging, which uses no other module, and which all may use. -->
  <allow pkg="io\.logloom\.(agent|cdap|container|events|input|json|jul|kafka|log4j1|log4j2|logback|publish|record|text|weave)" regex="true"/>

  <subpackage name="client">
    <allow pkg="io.logloom.client"/>
    <disallow pkg="io.logloom"/>
  </subpackage>
  <subpackage name="parsers">
    <allow pkg="io.logloom.parsers"/>
  </subpackage>
  <subpackage name="cli">
    <allow pkg="io\.logloom\.(client|parsers|cli)" regex="true"/>
  </subpackage>
  <subpackage name="core">
    <allow pkg="io\.logloom\.(parsers|core)" regex="true"/>
  </subpackage>
  <subpackage name="coordination">
    <allow pkg="io\.logloom\.(core|coordination)" regex="true"/>
  </subpackage>
  <subpackage name="store">
    <allow pkg="io\.logloom\.(core|coordination|store)" regex="true"/>
  </subpackage>
  <subpackage name="search">
    <allow pkg="io\.logloom\.(parsers|core|coordination|store|search)" regex="true"/>
  </subpackage>
  <subpackage name="pipeline">
    <allow pkg="io.logloom.pipeline"/>
    <disallow pkg="io.logloom"/>
  </subpackage>
  <subpackage name="runnables">
    <allow pkg="io\.logloom\.(parsers|core|coordination|store|pipeline|runnables)" regex="true"/>
  </subpackage>
  <subpackage name="master">
    <allow pkg="io\.logloom\.(client|core|coordination|store|search|runnables|master)" regex="true"/>
  </subpackage>
  <subpackage name="sandbox">
    <allow pkg="io\.logloom\.(core|coordination|runnables|master|embedded|sandbox)" regex="true"/>
  </subpackage>
</import-control>
