package io.logloom.appender;

import java.io.IOException;

/** A logging framework as a program may bring it, and how to configure it. */
enum Framework {
  LOGBACK_1_2("logback-1.2", Api.Slf4j),
  LOGBACK_1_3("logback-1.3", Api.Slf4j),
  LOGBACK_1_6("logback-1.6", Api.Slf4j),
  LOG4J_1_2("log4j-1.2", Api.Log4j1),
  RELOAD4J("reload4j", Api.Log4j1),
  LOG4J_2_17("log4j-2.17", Api.Log4j2),
  LOG4J_2("log4j-2", Api.Log4j2),
  LOG4J_2_ASYNC("log4j-2", Api.Log4j2),
  LOG4J_2_THROUGH_BRIDGE("log4j-2", Api.Log4j2),
  JAVA_LOGGING("none", Api.Jul);

  /** Named as the classes in {@link PortableProgram}. */
  enum Api {
    Slf4j,
    Log4j1,
    Log4j2,
    Jul
  }

  /**
   * What the root logger has. The logger {@code audit} never passes its events on to it; nor does
   * {@code merger}, which has the same.
   */
  enum Root {
    LOGLOOM,
    CONSOLE,
    FILE
  }

  final String jars;
  private final Api configuredAs;

  Framework(String jars, Api configuredAs) {
    this.jars = jars;
    this.configuredAs = configuredAs;
  }

  String api() {
    return (this == LOG4J_2_THROUGH_BRIDGE ? Api.Log4j1 : configuredAs).name();
  }

  ChildJvm install(ChildJvm program, Root root, String level) throws IOException {
    return configure(program.portable().frameworks(jars), root, level);
  }

  ChildJvm configure(ChildJvm program, Root root, String level) throws IOException {
    if (this == LOG4J_2_ASYNC) {
      program.option(
          "-Dlog4j2.contextSelector="
              + "org.apache.logging.log4j.core.async.AsyncLoggerContextSelector");
    }
    return switch (configuredAs) {
      case Slf4j -> program.configuration(logback(root, level));
      case Log4j1 ->
          program.option(
              "-Dlog4j.configuration=file:" + program.file(".properties", log4j1(root, level)));
      case Log4j2 ->
          program.option("-Dlog4j2.configurationFile=" + program.file(".xml", log4j2(root, level)));
      case Jul ->
          program.option(
              "-Djava.util.logging.config.file=" + program.file(".properties", jul(root, level)));
    };
  }

  private static String logback(Root root, String level) {
    String encoder = "<encoder><pattern>own: %.50m%n</pattern></encoder>";
    String appender =
        switch (root) {
          case LOGLOOM -> "'io.logloom.logback.LogloomAppender'><program>Billing</program>";
          case CONSOLE -> "'ch.qos.logback.core.ConsoleAppender'>" + encoder;
          case FILE -> "'ch.qos.logback.core.FileAppender'><file>own.log</file>" + encoder;
        };
    return """
    <configuration>
      <appender name='only' class=%s</appender>
      <logger name='audit' additivity='false'/>
      <logger name='merger' additivity='false'><appender-ref ref='only'/></logger>
      <root level='%s'><appender-ref ref='only'/></root>
    </configuration>
    """
        .formatted(appender, level);
  }

  private static String log4j1(Root root, String level) {
    String layout =
        """
        log4j.appender.only.layout=org.apache.log4j.PatternLayout
        log4j.appender.only.layout.ConversionPattern=own: %.50m%n
        """;
    String appender =
        switch (root) {
          case LOGLOOM -> "io.logloom.log4j1.LogloomAppender\nlog4j.appender.only.program=Billing";
          case CONSOLE -> "org.apache.log4j.ConsoleAppender\n" + layout;
          case FILE -> "org.apache.log4j.FileAppender\nlog4j.appender.only.file=own.log\n" + layout;
        };
    return """
    log4j.rootLogger=%s, only
    log4j.logger.audit=INFO, none
    log4j.additivity.audit=false
    log4j.logger.merger=INFO, only
    log4j.additivity.merger=false
    log4j.appender.none=org.apache.log4j.varia.NullAppender
    log4j.appender.only=%s
    """
        .formatted(level, appender);
  }

  private static String log4j2(Root root, String level) {
    String layout = "<PatternLayout pattern='own: %.50m%n'/>";
    String appender =
        switch (root) {
          case LOGLOOM ->
              "<Logloom name='only'><Property name='program'>${sys:no:-Billing}</Property></Logloom>";
          case CONSOLE -> "<Console name='only'>" + layout + "</Console>";
          case FILE -> "<File name='only' fileName='own.log'>" + layout + "</File>";
        };
    return """
    <Configuration shutdownHook='disable'>
      <Appenders>%s</Appenders>
      <Loggers>
        <Logger name='audit' level='INFO' additivity='false'/>
        <Logger name='merger' level='INFO' additivity='false'><AppenderRef ref='only'/></Logger>
        <Root level='%s'><AppenderRef ref='only'/></Root>
      </Loggers>
    </Configuration>
    """
        .formatted(appender, level);
  }

  private static String jul(Root root, String level) {
    return """
    .level=%s
    handlers=%s
    io.logloom.jul.LogloomHandler.program=Billing
    java.util.logging.SimpleFormatter.format=own: %%5$.50s%%n
    audit.useParentHandlers=false
    """
        .formatted(
            level.replace("TRACE", "FINEST"),
            root == Root.LOGLOOM
                ? "io.logloom.jul.LogloomHandler"
                : "java.util.logging.ConsoleHandler");
  }
}
