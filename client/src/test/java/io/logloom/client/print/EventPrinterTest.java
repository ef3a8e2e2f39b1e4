package io.logloom.client.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Printing the master's lines. */
class EventPrinterTest {
  private static final String ANSWER =
      """
      {"id":"1-2-3","timestamp":"T","level":"WARN","logger":"-l","message":"=cmd|' /c calc'!A0","throwable":"a \\"b\\"\\n\\tc; é","program":"p","fields":{"k":"@v"},"matches":{"message":[[0,1]]}}

      {"notice":"Some are missing"}
      """;

  @Test
  void csvKeepsFormulasAsText() throws IOException {
    assertThat(print(EventFormat.CSV, notice -> {}).split("\r\n"))
        .containsExactly(
            "timestamp,level,namespace,application,program,host,logger,thread,message,throwable,run,instance,container,yarn_application,file,received,id,fields",
            "\"T\",\"WARN\",,,\"p\",,\"'-l\",,\"'=cmd|' /c calc'!A0\",\"a \"\"b\"\"\n\tc; é\",,,,,,,\"1-2-3\",\"{\"\"k\"\":\"\"@v\"\"}\"");
  }

  @Test
  void noticesCanGoBesideTheEvents() throws IOException {
    List<String> notices = new ArrayList<>();

    assertThat(print(EventFormat.TEXT, notices::add))
        .isEqualTo("T WARN  p -l: =cmd|' /c calc'!A0 {k=@v}\na \"b\"\n\tc; é\n");
    assertThat(print(EventFormat.JSON, notices::add))
        .isEqualTo(ANSWER.lines().findFirst().orElseThrow() + "\n");
    assertThat(notices).containsExactly("Some are missing", "Some are missing");
  }

  @ParameterizedTest
  @ValueSource(
      ints = {
        0x7f, 0x85, 0x9b, 0x61c, 0x200e, 0x200f, 0x2028, 0x2029, 0x202a, 0x202e, 0x2066, 0x2069
      })
  void whatReordersOrHidesTextIsSpelledOutInEveryFormat(int character) throws IOException {
    String message = "a" + Character.toString(character) + "b";
    for (EventFormat format : EventFormat.values()) {
      assertThat(printWhole(format, message)).contains("a\\u%04xb".formatted(character));
    }
    assertThat(JsonObject.parse(printWhole(EventFormat.JSON, message)).text("message"))
        .isEqualTo(message);
  }

  @Test
  void textFromRightToLeftAndJoinedEmojiStay() throws IOException {
    String message = "שלום مرحبا می\u200cخواهم 👩\u200d💻";
    for (EventFormat format : EventFormat.values()) {
      assertThat(printWhole(format, message)).contains(message);
    }
  }

  private static String printWhole(EventFormat format, String message) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String line = "{\"timestamp\":\"T\",\"message\":\"" + message + "\"}\n";
    new EventPrinter(format, out, notice -> {})
        .print(new ByteArrayInputStream(line.getBytes(UTF_8)));
    return out.toString(UTF_8);
  }

  /** In pieces that split lines and characters. */
  private static String print(EventFormat format, Consumer<String> notices) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EventPrinter printer = new EventPrinter(format, out, notices);
    for (byte piece : ANSWER.getBytes(UTF_8)) {
      printer.write(piece);
    }
    printer.flush();
    return out.toString(UTF_8);
  }
}
