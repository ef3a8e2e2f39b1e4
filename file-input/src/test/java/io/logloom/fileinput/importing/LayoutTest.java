package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
  private static final String TIME = "2024-02-29 13:04:05,678 ";
  private static final String TRACE =
      """
      java.io.IOException: first
      second
      \tat a.B.c(B.java:1)
      \tSuppressed: a.Aside
      \t\t... 1 more
      Caused by: java.lang.NullPointerException""";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WARN a.B: x: y                       | ''        | a.B | x: y
          WARN [IPC [2] on 80] a.B: [x] y      | IPC [2] on 80 | a.B | [x] y
          WARN [u:v@9000] a.B: x               | u:v@9000  | a.B | x
          148 WARN a.B$C: x                    | 148       | a.B$C | x
          - WARN  [/::1:2181:B@77] - x - y     | /::1:2181 | B   | x - y
          [myid:1] - WARN  [main:a.B@?] - x: y | main      | a.B | x: y
          [main] WARN  a.B - x                 | main      | a.B | x
          [main] WARN a.B -- x                 | main      | a.B | x
          [warning] no logger here             | ''        | ''  | no logger here
          warn a.B:                            | ''        | a.B | ''
          """)
  void readsTheUsualLayouts(String rest, String thread, String logger, String message)
      throws IOException {
    assertThat(Parsed.text(TIME + rest))
        .extracting(
            DecodedEvent::level, DecodedEvent::thread, DecodedEvent::logger, DecodedEvent::message)
        .containsExactly(tuple(Level.WARN, thread, logger, message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-02-29 13:04:05,678           | 2024-02-29T13:04:05.678Z
          2024-02-29T13:04:05.678901Z       | 2024-02-29T13:04:05.678901Z
          2024-02-29T15:34:05.6+02:30       | 2024-02-29T13:04:05.600Z
          2024-02-29 05:04:05 -0800         | 2024-02-29T13:04:05Z
          2024-02-29 13:04:05 UTC           | 2024-02-29T13:04:05Z
          [2024/2/29 1:04:05 PM]            | 2024-02-29T13:04:05Z
          24/02/29 13:04:05                 | 2024-02-29T13:04:05Z
          240229 130405                     | 2024-02-29T13:04:05Z
          29 Feb 2024 13:04:05,678          | 2024-02-29T13:04:05.678Z
          29-Feb-2024 13:04:05.678          | 2024-02-29T13:04:05.678Z
          23:59:59.999                      | 2024-02-29T23:59:59.999Z
          00:00:01.000                      | 2024-03-01T00:00:01Z
          """)
  void readsTheUsualSpellingsOfTime(String time, Instant expected) throws IOException {
    assertThat(Parsed.text(time + " ERROR a.B: x"))
        .extracting(Parsed::timeOf, DecodedEvent::level, DecodedEvent::message)
        .containsExactly(tuple(expected, Level.ERROR, "x"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01/02/2024 13:04:05 INFO a.B: day or month",
        "2023-02-29 13:04:05 INFO a.B: no such day",
        "9999-01-01 00:00:00 INFO a.B: too late",
        "12:30:00 is lunch time",
        "123456 123456 are two numbers"
      })
  void lineOfAnUnknownLayoutIsKeptWholeAndTimedByTheFile(String line) throws IOException {
    assertThat(Parsed.text(line))
        .extracting(Parsed::timeOf, DecodedEvent::message)
        .containsExactly(tuple(Instant.parse("2024-03-01T00:10:00Z"), line));
  }

  @Test
  void timesWithoutDatesAreCountedBackFromTheLastChangeOverSeveralDays() throws IOException {
    List<String> times =
        List.of(
            "2024-02-27T09:00:00Z",
            "2024-02-28T01:11:00Z",
            "2024-02-28T01:09:59Z",
            "2024-02-28T01:11:01Z",
            "2024-02-28T20:00:00Z",
            "2024-02-29T08:00:00Z",
            "2024-03-01T00:05:00Z");
    String text = "";
    for (String time : times) {
      text += time.substring(11, 19) + " INFO a.B: text\n";
    }
    for (List<DecodedEvent> events :
        List.of(Parsed.text(text), Parsed.text(text, "pattern", "%d{HH:mm:ss} %m"))) {
      assertThat(events).map(event -> Parsed.timeOf(event).toString()).isEqualTo(times);
    }
  }

  @Test
  void traceGoesToTheThrowableAndOtherLinesToTheMessage() throws IOException {
    String uncaught = "Exception in thread \"main\" java.lang.Error\n\tat a.B.c(B.java:1)";
    String text =
        TIME + "WARN a.B: failed\n  detail\na.Name: no trace\n" + TRACE + "\nafter\n" + uncaught;

    assertThat(Parsed.text(text))
        .extracting(DecodedEvent::level, DecodedEvent::message, DecodedEvent::throwable)
        .containsExactly(
            tuple(Level.WARN, "failed\n  detail\na.Name: no trace\nafter", TRACE),
            tuple(Level.ERROR, uncaught.lines().findFirst().orElseThrow(), uncaught));
  }

  @Test
  void eachBareTraceIsAnEvent() throws IOException {
    assertThat(Parsed.text((TRACE + "\n").repeat(2) + "a.Name\nplain\n"))
        .extracting(DecodedEvent::message, DecodedEvent::throwable)
        .containsExactly(
            tuple("java.io.IOException: first", TRACE),
            tuple("java.io.IOException: first", TRACE),
            tuple("a.Name", ""),
            tuple("plain", ""));
  }

  @Test
  void bannerIsKeptAtTheTimeOfTheFirstEvent() throws IOException {
    List<DecodedEvent> events = Parsed.text("Welcome\n" + TIME + "INFO a.B: x\n");
    assertThat(events).extracting(DecodedEvent::message).containsExactly("Welcome", "x");
    assertThat(events.get(0).epochNanos()).isEqualTo(events.get(1).epochNanos());
  }

  @Test
  void invalidBytesAreReplacedAndOtherEncodingsRead() throws IOException {
    String line = TIME + "INFO a.B: café\n";
    assertThat(Parsed.bytes(line.getBytes(ISO_8859_1), UTF_8).get(0).message())
        .isEqualTo("caf\uFFFD");
    Parsed.assertSame(Parsed.bytes(line.getBytes(ISO_8859_1), ISO_8859_1), Parsed.text(line));
    Parsed.assertSame(Parsed.bytes(line.getBytes(UTF_16), UTF_16), Parsed.text(line));
    assertThatThrownBy(() -> Parsed.bytes(line.getBytes(UTF_16), UTF_8))
        .hasMessageContaining("--encoding");
  }

  @Test
  void hugeLineKeepsItsHeadAndTailAndSaysItsSize() throws IOException {
    List<DecodedEvent> events =
        Parsed.text(
            TIME + "INFO a.B: head" + "x".repeat(9_000_000) + "tail\n" + TIME + "INFO a.B: next");

    assertThat(events.stream().map(event -> event.message().replaceAll("x{2,}", "x")))
        .containsExactly("headx [...] xtail", "next");
    assertThat(events.get(0).attributes()).containsEntry(Attributes.ORIGINAL_BYTES, 9_000_008L);
  }

  @Test
  void anEventThatIsFullGivesWayInsteadOfLosingLines() throws IOException {
    String lines = ("y".repeat(999) + "\n").repeat(1000);
    List<DecodedEvent> events =
        Parsed.text(
            TIME + "INFO a.B: x\n" + lines + TIME + "INFO a.B: z\n" + (TRACE + "\n").repeat(5000));

    assertThat(events)
        .noneMatch(event -> event.attributes().containsKey(Attributes.ORIGINAL_BYTES));
    assertThat(events.stream().flatMap(event -> event.message().lines()))
        .filteredOn(line -> line.startsWith("y"))
        .hasSize(1000);
    assertThat(events.stream().flatMap(event -> event.throwable().lines())).hasSize(5000 * 6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-29\u00a013:04:05,678\u00a0WARN a.B: ",
        "\u001b[2m2024-02-29 13:04:05,678\u001b[0;39m \u001b[33mWARN\u001b[m a.B: ",
        "2024-02-29 \u001b[1m13:04:05,678 WARN a.B: ",
        "\0\0\0" + TIME + "WARN a.B: "
      })
  void decorationsInAHeaderAreIgnoredAndThoseInAMessageKept(String header) throws IOException {
    String message = "\u001b[1mé\u00a0x\u001b[0m";
    assertThat(Parsed.text(header + message))
        .extracting(
            Parsed::timeOf, DecodedEvent::level, DecodedEvent::logger, DecodedEvent::message)
        .containsExactly(
            tuple(Instant.parse("2024-02-29T13:04:05.678Z"), Level.WARN, "a.B", message));
  }

  @Test
  void zerosThatACrashLeftDoNotMakeAFileBinary() throws IOException {
    assertThat(Parsed.text("a\0b\n" + "\0".repeat(100_000) + TIME + "INFO a.B: x\n"))
        .extracting(DecodedEvent::message)
        .containsExactly("a\0b", "x");
  }

  @Test
  void readsTheLogsOfTheJvm() throws IOException {
    String text =
        """
        2024-02-29T13:04:05.678+0000: 1.234: [GC (Allocation Failure) 1K->0K]
        [2024-02-29T13:04:05.678+0000][1.204s][warning][gc,heap   ] Pause Young
        Feb 29, 2024 1:04:05 PM a.B start
        SEVERE: it failed
        """;
    assertThat(Parsed.text(text))
        .extracting(DecodedEvent::level, DecodedEvent::logger, DecodedEvent::message)
        .containsExactly(
            tuple(Level.INFO, "", "1.234: [GC (Allocation Failure) 1K->0K]"),
            tuple(Level.WARN, "gc,heap", "Pause Young"),
            tuple(Level.ERROR, "a.B", "it failed"));
    assertThat(Parsed.text(text))
        .allMatch(event -> Parsed.timeOf(event).toString().startsWith("2024-02-29T13:04:05"));
  }

  @Test
  void auditLineHasFields() throws IOException {
    String message = "allowed=true\tugi=ann (auth:SIMPLE)\tcmd=delete\tsrc=/a=b";
    DecodedEvent event = Parsed.text(TIME + "INFO FSNamesystem.audit: " + message).get(0);
    assertThat(event.message()).isEqualTo(message);
    assertThat(event.attributes()).containsEntry("cmd", "delete").containsEntry("src", "/a=b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          %-5p|%d{dd/MM/yyyy HH:mm:ss}|%t|%c|%m%n           ; WARN |29/02/2024 13:04:05|é [1] x|a.B|x|y
          [%t] %d{ISO8601} %5p %c{1}:%L - %msg%n%ex         ; [é [1] x] 2024-02-29T13:04:05,000  warn a.B:12 - x|y
          %d{MMM dd HH:mm:ss}{Asia/Tokyo} %p (%t) %c %m     ; Feb 29 22:04:05 WARNING (é [1] x) a.B x|y
          %d{UNIX_MILLIS} %level %logger{36} <%thread> %m   ; 1709211845000 WARN a.B <é [1] x> x|y
          %d{yyyyMMdd'T'HHmmssXX} 100%% %p %c [%t] %m       ; 20240229T140405+0100 100% WARN a.B [é [1] x] x|y
          """)
  void readsAGivenPattern(String pattern, String line) throws IOException {
    assertThat(Parsed.text(line + "\n" + TRACE, "pattern", pattern))
        .extracting(
            Parsed::timeOf,
            DecodedEvent::level,
            DecodedEvent::thread,
            DecodedEvent::logger,
            DecodedEvent::message,
            DecodedEvent::throwable)
        .containsExactly(
            tuple(
                Instant.parse("2024-02-29T13:04:05Z"), Level.WARN, "é [1] x", "a.B", "x|y", TRACE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          %d %-5p %c %x - %m  ; ERROR a.B  - disk full - retrying
          %d %-5p %c %x - %m  ; WARN  a.B job 7 - disk full - retrying
          %d %-5p %c %x - %m  ; WARN a.B  - disk full - retrying
          %d %-5p %X{req} %m  ; ERROR  disk full - retrying
          %d %-5p %X{req} %m  ; WARN   disk full - retrying
          %d %-5p %X{req} %m  ; WARN  r1 disk full - retrying
          """)
  void anEmptyPartTakesNothingFromTheMessage(String pattern, String rest) throws IOException {
    assertThat(Parsed.text(TIME + rest, "pattern", pattern))
        .extracting(DecodedEvent::message)
        .containsExactly("disk full - retrying");
  }

  @Test
  void patternGivesFieldsAndLeavesOtherLinesToTheUsualLayouts() throws IOException {
    List<DecodedEvent> events =
        Parsed.text("ann @ " + TIME + "x\n" + TIME + "ERROR a.B: y", "pattern", "%X{user} @ %d %m");
    assertThat(events).extracting(DecodedEvent::message).containsExactly("x", "y");
    assertThat(events.get(0).attributes()).containsEntry("user", "ann");
    assertThat(events.get(1).attributes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "%p %m, needs %d",
    "%d %p, needs %d",
    "%d %foo %m, %foo",
    "%d{jj} %m, %d{jj}",
    "%d{hh:mm} %m, write HH"
  })
  void refusesAPatternThatItCannotRead(String pattern, String words) {
    assertThatThrownBy(() -> Parsed.text("", "pattern", pattern)).hasMessageContaining(words);
  }
}
