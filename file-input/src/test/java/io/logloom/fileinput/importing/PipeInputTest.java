package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Which text is gathered to its end, however slowly it comes. */
@Timeout(60)
class PipeInputTest {
  private static final String REST = "LogType:stderr\n";

  @Test
  void dumpOfYarnLogsIsGatheredThroughAPause() throws IOException {
    String start =
        """
        2027-01-01 00:00:00,000 INFO client.RMProxy: Connecting to ResourceManager
        Container: container_1700000000000_0042_01_000001 on node1_8041
        """;
    assertThat(gathered(start)).isEqualTo(start + REST);
  }

  @Test
  void plainLogIsNot() throws IOException {
    String start = "2027-01-01 00:00:00,000 INFO a.B: started\n";
    assertThat(gathered(start)).isEqualTo(start);
  }

  /** The rest comes only once the start was copied, and any text is taken for a trickle. */
  private static String gathered(String start) throws IOException {
    PipedOutputStream writer = new PipedOutputStream();
    PipedInputStream in = new PipedInputStream(writer);
    writer.write(start.getBytes(UTF_8));
    ByteArrayOutputStream copy =
        new ByteArrayOutputStream() {
          @Override
          public void write(byte[] bytes) throws IOException {
            if (size() == 0) {
              writer.write(REST.getBytes(UTF_8));
              writer.close();
            }
            super.write(bytes);
          }
        };
    new PipeInput(in).copyUntilItTrickles(copy, true);
    return copy.toString(UTF_8);
  }
}
