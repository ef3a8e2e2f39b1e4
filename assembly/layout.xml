<?xml version="1.0" encoding="UTF-8"?>
<!--
  clients        the Python package and the Bash functions
  completion     for Bash and Zsh; only in the tarball
  lib/appender   the jar for users' programs
  lib/cli        the client commands
  lib/container  what goes to YARN's containers
  lib/demo       the sandbox's demo program
  lib/master     what the master needs beyond lib/container
  lib/sandbox    what the sandbox needs beyond both: the broker and the mini cluster
  systemd        units for the master, the collector and the agent
-->
<project name="layout">
  <property name="source" location="${basedir}/.."/>
  <property name="home" location="${basedir}/target/logloom"/>

  <!-- Defines a path, named as the module, of its jar and all that it needs at run time. -->
  <macrodef name="jars-of">
    <attribute name="module"/>
    <sequential>
      <loadfile property="@{module}.needs" encoding="UTF-8"
                srcFile="${source}/@{module}/target/runtime.classpath"/>
      <path id="@{module}">
        <pathelement location="${source}/@{module}/target/@{module}-${version}.jar"/>
        <pathelement path="${@{module}.needs}"/>
      </path>
    </sequential>
  </macrodef>

  <macrodef name="lib">
    <attribute name="name"/>
    <element name="jars" implicit="true"/>
    <sequential>
      <copy todir="${home}/lib/@{name}" flatten="true" preservelastmodified="true">
        <jars/>
      </copy>
    </sequential>
  </macrodef>

  <macrodef name="lib-beyond">
    <attribute name="module"/>
    <attribute name="base"/>
    <sequential>
      <lib name="@{module}">
        <difference>
          <path refid="@{module}"/>
          <intersect>
            <path refid="@{module}"/>
            <path refid="@{base}"/>
          </intersect>
        </difference>
      </lib>
    </sequential>
  </macrodef>

  <target name="layout">
    <delete dir="${home}"/>
    <copy todir="${home}">
      <fileset dir="${source}" includes="bin/logloom bin/check_logloom conf/** docs/** *.md LICENSE"/>
      <fileset dir="${basedir}" includes="systemd/*"/>
    </copy>
    <copy todir="${home}/clients">
      <fileset dir="${source}/container-logging" includes="bash/** python/**"
               excludes="python/tests/** python/build/** **/*.egg-info/** **/__pycache__/** **/.*_cache/**"/>
    </copy>
    <chmod dir="${home}/bin" includes="*" perm="755"/>

    <jars-of module="cli"/>
    <jars-of module="runnables"/>
    <jars-of module="master"/>
    <jars-of module="sandbox"/>
    <lib name="cli"><path refid="cli"/></lib>
    <lib name="container"><path refid="runnables"/></lib>
    <copy file="${source}/container-logging/appender/target/appender-${version}.jar"
          tofile="${home}/lib/appender/logloom-appender-${version}.jar"/>
    <jar destfile="${home}/lib/demo/logloom-demo.jar" basedir="${source}/sandbox/target/classes"
         includes="io/logloom/sandbox/demo/**"/>
    <lib-beyond module="master" base="runnables"/>
    <lib-beyond module="sandbox" base="master"/>

    <!-- Last, because bin/logloom takes it as the sign of a finished build. -->
    <echo file="${home}/VERSION" message="${version}${line.separator}"/>
  </target>

  <!-- A quick build needs the tarball only for the tests of it. -->
  <condition property="no.tarball">
    <and>
      <isset property="quick"/>
      <istrue value="${skipTests}"/>
    </and>
  </condition>

  <target name="tarball" depends="layout" unless="no.tarball">
    <java sourcefile="${basedir}/Completion.java" fork="true" failonerror="true">
      <arg file="${home}/completion/logloom"/>
      <classpath>
        <path refid="cli"/>
        <path refid="sandbox"/>
      </classpath>
    </java>
    <tar destfile="${basedir}/target/logloom-${version}.tar.gz" compression="gzip" longfile="posix">
      <tarfileset dir="${home}" prefix="logloom-${version}" includes="bin/*" filemode="755"/>
      <tarfileset dir="${home}" prefix="logloom-${version}" excludes="bin/*"/>
    </tar>
  </target>
</project>
