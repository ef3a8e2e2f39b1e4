package io.logloom.appender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.appender.Framework.Root;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same promises for each framework, through its appender and through the Java agent. */
class FrameworksIT extends WithKafka {
  @ParameterizedTest
  @EnumSource(names = {"LOG4J_1_2", "RELOAD4J", "LOG4J_2_17", "LOG4J_2", "JAVA_LOGGING"})
  void appenderShipsEverythingWithRootAtTrace(Framework framework) throws Exception {
    String output =
        framework.install(program, Root.LOGLOOM, "TRACE").run(framework.api(), "everything");

    assertThat(output).isEmpty();
    assertShippedEverything(framework, "Billing");
  }

  @ParameterizedTest
  @EnumSource(names = "LOG4J_2_ASYNC", mode = EnumSource.Mode.EXCLUDE)
  void agentShipsEverythingOfAnUnchangedProgram(Framework framework) throws Exception {
    String output =
        framework
            .install(program, Root.CONSOLE, "TRACE")
            .agent()
            .run(framework.api(), "everything");

    assertThat(output).containsOnlyOnce("own: neighbour").doesNotContain("Logloom:");
    assertShippedEverything(framework, "PortableProgram");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOGBACK_1_3", "RELOAD4J", "LOG4J_2", "JAVA_LOGGING"})
  void agentBesideAnAppenderRepeatsNothing(Framework framework) throws Exception {
    framework.install(program, Root.LOGLOOM, "INFO").agent().agent();
    program.run(framework.api(), "count", "2", "once");

    assertThat(topic.messages()).containsExactly("once 0", "once 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"LOGBACK_1_3", "RELOAD4J", "LOG4J_2"})
  void agentReachesAFrameworkInAnotherClassLoader(Framework framework) throws Exception {
    framework.configure(program.portable().frameworks("none"), Root.CONSOLE, "INFO").agent();
    program.option("-Dnested=" + ChildJvm.jarsOf(framework.jars));

    assertThat(program.run(framework.api(), "count", "1", "nested")).isEqualTo("own: nested 0\n");
    assertThat(topic.messages()).containsExactly("nested 0");
  }

  @Test
  void recordsThatABridgeHandsOnAreShippedOnce() throws Exception {
    String bridged = program.file(".properties", "handlers=org.slf4j.bridge.SLF4JBridgeHandler");
    Framework.LOGBACK_1_2.install(program, Root.CONSOLE, "INFO").agent();
    program.option("-Djava.util.logging.config.file=" + bridged).run("Jul", "count", "1", "once");

    assertThat(topic.messages()).containsExactly("once 0");
  }

  @Test
  void structuredEventsAreInOneOrderWithLoggedOnes() throws Exception {
    Framework.RELOAD4J.install(program, Root.CONSOLE, "INFO").agent().run("Log4j1", "structured");

    List<DecodedEvent> events = topic.events();
    assertThat(events)
        .extracting(DecodedEvent::number, DecodedEvent::level, DecodedEvent::logger)
        .containsExactly(
            tuple(0L, Level.INFO, "shop.Billing"), tuple(1L, Level.WARN, "shop.Orders"));
    assertThat(events.get(1).attributes()).containsEntry("cents", "250");
    assertThat(events.get(1).throwable()).startsWith("java.io.IOException: late\n\tat ");
  }

  private void assertShippedEverything(Framework framework, String programName) {
    // At its finest level, the JDK itself logs that the program exits.
    List<DecodedEvent> events =
        topic.events().stream().filter(event -> !event.logger().startsWith("java.lang")).toList();
    assertThat(events)
        .extracting(DecodedEvent::level, event -> event.message().replaceAll("x+", "x"))
        .containsExactly(
            tuple(Level.ERROR, "Charging Zoë failed"),
            tuple(Level.DEBUG, "the program's own Kafka"),
            tuple(Level.INFO, "headx [...] xtail"),
            tuple(Level.INFO, "neighbour"),
            tuple(Level.INFO, "last words"));
    DecodedEvent first = events.get(0);
    assertThat(List.of(first.logger(), first.thread())).containsExactly("shop.Billing", "main");
    assertThat(first.throwable())
        .startsWith("java.lang.Error: outer\n\tat ")
        .contains("\nCaused by: java.lang.Error: inner\n");
    assertThat(first.resource()).containsEntry(Attributes.PROGRAM, programName);
    assertThat(events.get(2).attributes()).containsKey(Attributes.ORIGINAL_BYTES);
    // Java's logging has no context map, and Log4j 1.2 switches its own off from Java 9 on.
    if (framework != Framework.JAVA_LOGGING && framework != Framework.LOG4J_1_2) {
      assertThat(first.attributes()).containsEntry("order", "A-17");
    }
  }
}
