package io.logloom.appender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerLoggingIT extends WithKafka {
  private static final String CONSOLE_ONLY =
      """
      <configuration>
        <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>console: %m%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="console"/></root>
      </configuration>
      """;
  private static final String BELOW_ROOT =
      """
      <configuration>
        <appender name="logloom" class="io.logloom.logback.LogloomAppender"/>
        <logger name="shop"><appender-ref ref="logloom"/></logger>
      </configuration>
      """;

  @ParameterizedTest
  @ValueSource(strings = {"1.2", "1.3", "1.4", "1.5", "1.6"})
  void shipsOnceWhicheverConfigurationWins(String logback) throws Exception {
    Path shipped = Path.of(System.getProperty("logloom.source.root"), "conf/logback-container.xml");
    Path logs = directory.resolve("first");

    String output =
        program
            .logback(logback)
            .configuration(Files.readString(shipped))
            .environment(Map.of("LOG_DIRS", logs + "," + directory.resolve("second")))
            .run(
                "container",
                program.file(CONSOLE_ONLY),
                program.file(BELOW_ROOT),
                shipped.toString());

    assertThat(topic.events())
        .extracting(DecodedEvent::number, DecodedEvent::logger, DecodedEvent::message)
        .containsExactly(
            tuple(0L, "shop.Billing", "logged"),
            tuple(1L, "stdout", "printed é"),
            tuple(2L, "shop.Billing", "reconfigured 1"),
            tuple(3L, "shop.Billing", "reconfigured 2"),
            tuple(4L, "shop.Billing", "reconfigured 3"));
    assertThat(output).isEqualTo("printed é\nconsole: reconfigured 1\n");
    assertThat(Files.readAllLines(logs.resolve("program.log")))
        .hasSize(2)
        .first()
        .asString()
        .matches(
            "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d,\\d{3} INFO \\[main] shop.Billing: logged");
  }

  @Test
  void printedTracesAndPartialLinesArriveWhileAProgramWithoutLogbackRuns() throws Exception {
    Process process = program.logback("none").start("print");
    try {
      await().until(() -> topic.events().size() >= 4);
    } finally {
      process.destroyForcibly().waitFor();
    }

    List<DecodedEvent> events = topic.events();
    String uncaught = "Exception in thread \"worker\" java.lang.IllegalStateException: uncaught";
    assertThat(events)
        .extracting(
            DecodedEvent::logger, DecodedEvent::level, DecodedEvent::thread, DecodedEvent::message)
        .containsExactlyInAnyOrder(
            tuple("stderr", Level.WARN, "main", "java.io.IOException: two"),
            tuple("stderr", Level.INFO, "main", "between"),
            tuple("stderr", Level.ERROR, "worker", uncaught),
            tuple("stdout", Level.INFO, "main", "no line break"));
    assertThat(events.get(0).throwable())
        .startsWith("java.io.IOException: two\nlines\n\tat ")
        .endsWith("Caused by: java.lang.Error: cause\n\t... 2 more");
  }
}
