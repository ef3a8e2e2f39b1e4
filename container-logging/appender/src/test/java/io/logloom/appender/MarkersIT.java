package io.logloom.appender;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.kafka.TestTopic;
import io.logloom.marker.FileRanges;
import io.logloom.marker.Marker;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A real JVM's marker covers the lines that it has sent, and no others. */
class MarkersIT extends WithKafka {
  private static final String CONTAINER = "container_1700000000000_0042_01_000003";
  private static final Pattern MARK = Pattern.compile("<\\w+ \\w+>");
  private static final List<String> UNSEEN =
      List.of(
          "<audit 50>", "<child 50>", "<audit 150>", "<child 150>", "<audit 250>", "<child 250>");

  private boolean auditsToConsole = true;

  @BeforeEach
  void runInAContainer() {
    program.environment(Map.of("CONTAINER_ID", CONTAINER, "LOG_DIRS", directory.toString()));
  }

  @ParameterizedTest
  @CsvSource({"LOG4J_2, console", "RELOAD4J, rolling"})
  void onlyWhatTheAgentCannotSeeIsLeftToTheFiles(Framework framework, String root)
      throws Exception {
    configure(framework, root).agent().set("namespace", "team");
    program.run(framework.api(), "mixed", "exit");

    assertThat(marks(false)).containsExactlyInAnyOrderElementsOf(UNSEEN);
    assertThat(marks(true)).contains("<logged last>").hasSameElementsAs(topic.messages());
    assertThat(files(".logloom-.*")).hasSize(1);
    assertThat(marker().choice()).isEqualTo(Map.of("namespace", "team"));
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "LOGBACK_1_2, console",
    "LOGBACK_1_3, file",
    "LOGBACK_1_6, rolling",
    "LOG4J_1_2, console",
    "LOG4J_1_2, file",
    "LOG4J_2_17, file",
    "LOG4J_2, rolling"
  })
  void soItIsWithEachFramework(Framework framework, String root) throws Exception {
    onlyWhatTheAgentCannotSeeIsLeftToTheFiles(framework, root);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"LOGBACK_1_3, buffered", "LOGBACK_1_3, async", "LOG4J_2, buffered", "LOG4J_2, async"})
  void linesThatAreWrittenWhenTheFrameworkStopsAreCovered(Framework framework, String root)
      throws Exception {
    configure(framework, root).agent().run(framework.api(), "mixed", "exit");

    assertThat(marks(false)).containsExactlyInAnyOrderElementsOf(UNSEEN);
    assertThat(marks(true)).contains("<logged 299>").isSubsetOf(topic.messages());
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"LOGBACK_1_3", "RELOAD4J", "LOG4J_2"})
  void appenderCoversTheFileThatIsWrittenBeforeIt(Framework framework) throws Exception {
    configure(framework, "file", "logloom").run(framework.api(), "mixed", "exit");

    assertThat(marks(false)).noneMatch(mark -> mark.startsWith("<logged"));
    assertThat(marks(true)).hasSameElementsAs(topic.messages());
  }

  @Tag("long")
  @Test
  void appenderBesideTheAgentMaySendToAnotherStream() throws Exception {
    configure(Framework.LOG4J_2, "file", "logloom").agent().run("Log4j2", "mixed", "exit");

    assertThat(marks(false)).containsExactlyInAnyOrderElementsOf(UNSEEN);
    assertThat(marks(true)).hasSameElementsAs(topic.messages());
    assertThat(marker().streams()).hasSize(2);
    assertThat(marker().choice()).isEqualTo(Map.of("program", "Billing"));
  }

  @Test
  void killedJvmHasKeptWhatItsSpoolSendsLater() throws Exception {
    topic = TestTopic.on(kafka); // It does not exist yet.
    program = new ChildJvm(directory, topic);
    runInAContainer();
    Process jvm = configure(Framework.RELOAD4J, "file").agent().start("Log4j1", "mixed", "wait");
    try {
      await().ignoreExceptions().until(() -> marks(true).size() == 303 && spooledEvents() == 303);
    } finally {
      jvm.destroyForcibly().waitFor();
    }
    List<DecodedEvent> kept = kept();
    assertThat(marks(false)).containsExactlyInAnyOrderElementsOf(UNSEEN);
    assertThat(kept).extracting(DecodedEvent::message).hasSameElementsAs(marks(true));

    new ChildJvm(directory, topic.create(2)).run("count", "0");
    assertThat(topic.events()).isEqualTo(kept);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"LOG4J_2, console", "RELOAD4J, file"})
  void whatAJvmThatIsKilledInAFloodHasCoveredIsSentOrKept(Framework framework, String root)
      throws Exception {
    Process jvm = configure(framework, root).agent().start(framework.api(), "flood");
    try {
      await().until(() -> !topic.records().isEmpty());
    } finally {
      jvm.destroyForcibly().waitFor();
    }
    Set<String> sent = new HashSet<>(topic.messages());
    kept().forEach(event -> sent.add(event.message()));
    assertThat(marks(true)).isNotEmpty().filteredOn(mark -> !sent.contains(mark)).isEmpty();
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "LOG4J_2, console, running",
    "RELOAD4J, file, running",
    "LOGBACK_1_3, file, running",
    "RELOAD4J, file, exiting"
  })
  void jvmThatIsKilledInABurstHasCoveredExactlyWhatIsSentOrKept(
      Framework framework, String root, String when) throws Exception {
    Process jvm = configure(framework, root).agent().start(framework.api(), "burst", when);
    try {
      await().until(() -> !topic.records().isEmpty());
      jvm.getOutputStream().close();
      await()
          .ignoreExceptions()
          .until(() -> marker().files().stream().anyMatch(file -> file.decided() > 10_000));
    } finally {
      jvm.destroyForcibly().waitFor();
    }
    Set<String> sent = new HashSet<>(topic.messages());
    kept().forEach(event -> sent.add(event.message()));
    assertThat(marks(true)).isNotEmpty().filteredOn(mark -> !sent.contains(mark)).isEmpty();
    assertThat(marks(false)).filteredOn(sent::contains).as("Repeated").isEmpty();
  }

  @Test
  void consoleBesideTheAppenderIsCovered() throws Exception {
    soItIsInEachFrameworkAndOrder(Framework.LOG4J_2, "console logloom");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "LOG4J_2_17, console logloom",
    "LOGBACK_1_2, console logloom",
    "LOGBACK_1_6, console logloom",
    "LOG4J_1_2, console logloom",
    "RELOAD4J, logloom console"
  })
  void soItIsInEachFrameworkAndOrder(Framework framework, String root) throws Exception {
    auditsToConsole = false;
    configure(framework, root.split(" ")).run(framework.api(), "mixed", "exit");

    assertThat(marks(false)).hasSize(6).allMatch(mark -> mark.matches("<(child|printed) .*"));
    assertThat(marks(true)).hasSize(301).hasSameElementsAs(topic.messages());
  }

  @Tag("long")
  @Test
  void whatAChildAppendsToTheRootLoggersFileIsNotCovered() throws Exception {
    configure(Framework.RELOAD4J, "file").agent().run("Log4j1", "share");

    assertThat(marks(false)).contains("<child 0>");
  }

  @Tag("long")
  @Test
  void lastLineOfAShutdownHookIsCoveredInAProgramThatLogloomRuns() throws Exception {
    Path shipped = Path.of(System.getProperty("logloom.source.root"), "conf/logback-container.xml");
    program.configuration(Files.readString(shipped)).run("container-hooks");
    Path log = directory.resolve("program.log");
    assertThat(log).content().endsWith("last words\n");
    long length = Files.size(log);
    assertThat(marker().files())
        .anyMatch(file -> file.name().equals("program.log") && file.coversAll(0, length));
  }

  private List<DecodedEvent> kept() throws IOException {
    if (marker().keptBytes() == 0) {
      return List.of();
    }
    byte[] content = Files.readAllBytes(files(".logloom-kept-.*").get(0));
    return new String(content, 0, marker().keptBytes(), ISO_8859_1)
        .lines()
        .flatMap(line -> DecodedEvent.allOf(Base64.getDecoder().decode(line)).stream())
        .toList();
  }

  /** A spool file's name has its number of events. */
  private int spooledEvents() throws IOException {
    try (Stream<Path> files = Files.list(files("logloom-spool-.*").get(0))) {
      return files
          .map(file -> file.getFileName().toString().split("[-.]"))
          .filter(name -> name.length == 4)
          .mapToInt(name -> Integer.parseInt(name[2]))
          .sum();
    }
  }

  /** The marks in the container's files that the marker covers, or those that it does not. */
  private List<String> marks(boolean covered) throws IOException {
    List<FileRanges> listed = marker().files();
    List<String> marks = new ArrayList<>();
    for (Path file : files("output|syslog.*")) {
      byte[] content = Files.readAllBytes(file);
      String name = file.getFileName().toString();
      List<FileRanges> own =
          listed.stream()
              .filter(one -> name.startsWith(one.name()) && one.matches(content))
              .toList();
      for (Matcher mark = MARK.matcher(new String(content, ISO_8859_1)); mark.find(); ) {
        int start = mark.start();
        int end = mark.end();
        if (own.stream().anyMatch(one -> one.coversAll(start, end)) == covered) {
          marks.add(mark.group());
        }
      }
    }
    return marks;
  }

  private Marker marker() throws IOException {
    return Marker.parse(Files.readAllBytes(files(Marker.PREFIX + ".*").get(0))).orElseThrow();
  }

  private List<Path> files(String name) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.getFileName().toString().matches(name)).toList();
    }
  }

  /** The logger {@code audit} is not additive, and has an appender of its own. */
  private ChildJvm configure(Framework framework, String... root) throws IOException {
    program.portable().frameworks(framework.jars);
    return switch (framework.api()) {
      case "Slf4j" -> program.configuration(logback(List.of(root)));
      case "Log4j1" ->
          program.option(
              "-Dlog4j.configuration=file:" + program.file(".properties", log4j1(List.of(root))));
      default ->
          program.option("-Dlog4j2.configurationFile=" + program.file(log4j2(List.of(root))));
    };
  }

  private String logback(List<String> root) {
    String layout = "<encoder><pattern>%m%n</pattern></encoder></appender>";
    String console = "class='ch.qos.logback.core.ConsoleAppender'>" + layout;
    String file = "class='ch.qos.logback.core.FileAppender'><file>syslog</file>";
    String audit = auditsToConsole ? console : file.replace("syslog", "audit") + layout;
    String first =
        switch (root.get(0)) {
          case "console" -> console;
          case "file" -> file + layout;
          case "buffered" -> file + "<immediateFlush>false</immediateFlush>" + layout;
          case "async" ->
              "class='ch.qos.logback.classic.AsyncAppender'><appender-ref ref='inner'/>"
                  + "<discardingThreshold>0</discardingThreshold></appender>";
          default ->
              """
              class='ch.qos.logback.core.rolling.RollingFileAppender'><file>syslog</file>
              <rollingPolicy class='ch.qos.logback.core.rolling.FixedWindowRollingPolicy'>
                <fileNamePattern>syslog.%i</fileNamePattern></rollingPolicy>
              <triggeringPolicy class='ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy'>
                <maxFileSize>1500</maxFileSize><checkIncrement>0</checkIncrement></triggeringPolicy>
              """
                  + layout;
        };
    return "<configuration>"
        + (stops(root) ? "<shutdownHook><delay>100</delay></shutdownHook>" : "")
        + (root.contains("async") ? "<appender name='inner' " + file + layout : "")
        + ("<appender name='first' " + first + "<appender name='audit' " + audit)
        + (root.contains("logloom")
            ? "<appender name='logloom' class='io.logloom.logback.LogloomAppender'/>"
            : "")
        + "<logger name='audit' additivity='false'><appender-ref ref='audit'/></logger>"
        + "<root level='INFO'><appender-ref ref='first'/>"
        + (root.contains("logloom") ? "<appender-ref ref='logloom'/>" : "")
        + "</root></configuration>";
  }

  private String log4j1(List<String> root) {
    return """
    log4j.rootLogger=INFO, %s
    log4j.logger.audit=INFO, audit
    log4j.additivity.audit=false
    log4j.appender.logloom=io.logloom.log4j1.LogloomAppender
    log4j.appender.audit=org.apache.log4j.%s
    log4j.appender.audit.layout=org.apache.log4j.PatternLayout
    log4j.appender.console=org.apache.log4j.ConsoleAppender
    log4j.appender.console.layout=org.apache.log4j.PatternLayout
    log4j.appender.file=org.apache.log4j.FileAppender
    log4j.appender.file.file=syslog
    log4j.appender.file.layout=org.apache.log4j.PatternLayout
    log4j.appender.rolling=org.apache.log4j.RollingFileAppender
    log4j.appender.rolling.file=syslog
    log4j.appender.rolling.maxFileSize=1500
    log4j.appender.rolling.maxBackupIndex=9
    log4j.appender.rolling.layout=org.apache.log4j.PatternLayout
    """
        .formatted(
            String.join(", ", root),
            auditsToConsole ? "ConsoleAppender" : "FileAppender\nlog4j.appender.audit.file=audit");
  }

  private String log4j2(List<String> root) {
    String first =
        switch (root.get(0)) {
          case "console" -> "<Console name='first' target='SYSTEM_ERR'/>";
          case "file" -> "<File name='first' fileName='syslog'/>";
          case "buffered" ->
              "<RandomAccessFile name='first' fileName='syslog' immediateFlush='false'/>";
          case "async" ->
              "<File name='inner' fileName='syslog'/>"
                  + "<Async name='first'><AppenderRef ref='inner'/></Async>";
          default ->
              "<RollingFile name='first' fileName='syslog' filePattern='syslog.%i'>"
                  + "<SizeBasedTriggeringPolicy size='1500'/></RollingFile>";
        };
    boolean ships = root.contains("logloom");
    return """
    <Configuration %s><Appenders>%s%s%s</Appenders><Loggers>
      <Logger name='audit' level='INFO' additivity='false'><AppenderRef ref='audit'/></Logger>
      <Root level='INFO'><AppenderRef ref='first'/>%s</Root>
    </Loggers></Configuration>
    """
        .formatted(
            stops(root) ? "" : "shutdownHook='disable'",
            first,
            ships
                ? "<Logloom name='own'><Property name='program'>Billing</Property></Logloom>"
                : "",
            auditsToConsole ? "<Console name='audit'/>" : "<File name='audit' fileName='audit'/>",
            ships ? "<AppenderRef ref='own'/>" : "");
  }

  /** Whether the framework's shutdown hook is needed, to write the last lines. */
  private static boolean stops(List<String> root) {
    return root.contains("buffered") || root.contains("async");
  }
}
