package io.logloom.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Lines without a header stay together where one says that the next is a secret. */
class PendingLinesTest {
  @Test
  void aPemBlockIsOneEvent() {
    assertEvents(
        "before",
        "Key: -----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nMIIEow+/\nAB==\n-----END RSA PRIVATE KEY-----",
        "after");
    assertEvents("-----BEGIN CERTIFICATE-----\nMIIEow", "It was cut off", "MIIEow");
  }

  @Test
  void aSecretsNameStaysWithItsValue() {
    assertEvents(
        "<property>",
        "  <name>fs.s3a.secret.key</name>\n  <final>true</final>\n  <value>x</value>",
        "  <name>io.sort.mb</name>",
        "  <value>9</value>");
    assertEvents("  --username", "  etl", "  --password\n  x", "  --table");
    assertEvents("- name: DB_PASSWORD\n  value: x", "- name: DB_USER", "  value: etl");
  }

  @Test
  void aShellsCommandIsOneEvent() {
    assertEvents("+ beeline \\\n  -n etl \\\n  -p x", "Connected", "C:\\", "done");
  }

  @Test
  void aStackTraceOrTheEndOfTheTextEndsWhatIsUnfinished() {
    assertThat(eventsOf("--password\njava.io.IOException: no\n\tat a.B.c(B.java:1)\nrun \\"))
        .containsExactly("--password", "java.io.IOException: no", "run \\");
  }

  @Test
  void anEndlessCommandIsDivided() {
    String text = String.join("\n", Collections.nCopies(1_000, "x \\"));

    assertThat(eventsOf(text)).hasSize(5);
    assertThat(String.join("\n", eventsOf(text))).isEqualTo(text);
  }

  private static void assertEvents(String... events) {
    assertThat(eventsOf(String.join("\n", events))).isEqualTo(Arrays.asList(events));
  }

  private static List<String> eventsOf(String text) {
    List<String> events = new ArrayList<>();
    EventAssembler assembler =
        new EventAssembler(Header.Layout.PLAIN, event -> events.add(event.beginning(1 << 20)));
    byte[] bytes = (text + "\n").getBytes(UTF_8);
    new LineSplitter(assembler).write(bytes, 0, bytes.length);
    assembler.flush();
    return events;
  }
}
