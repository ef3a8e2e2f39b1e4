package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Lines that are joined for redaction's sake, in a file that may have been imported before. */
class JoinedLinesTest {
  private static final String START = "-----BEGIN PRIVATE KEY-----\nMIIE\n";
  private static final String KEY = START + "AB==\n-----END PRIVATE KEY-----";

  /** The numbers are those of 0.1.0, which made an event of each line. */
  @Test
  void theEventsAfterThemKeepTheirNumbers() throws IOException {
    List<DecodedEvent> events = Parsed.text(KEY + "\nafter\n");

    assertThat(events).extracting(DecodedEvent::message).containsExactly(KEY, "after");
    assertThat(events)
        .extracting(DecodedEvent::number)
        .containsExactly(0x123657800000003L, 0x166904f00000004L);
  }

  @Test
  void aFileThatEndedAmongThemLosesNothingWhenItGrows() throws IOException {
    MemoryCluster cluster = new MemoryCluster();
    for (String text : List.of(START, KEY + "\nafter\n", KEY + "\nafter\n")) {
      Parsed.into(cluster, "/stdout", text.getBytes(UTF_8));
    }

    assertThat(cluster.messages()).containsExactly(START.strip(), KEY, "after");
  }
}
