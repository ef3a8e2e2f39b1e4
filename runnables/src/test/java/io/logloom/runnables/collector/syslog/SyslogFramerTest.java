package io.logloom.runnables.collector.syslog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class SyslogFramerTest {
  private static final int ALLOWANCE = 1 << 20;

  private final Semaphore allowance = new Semaphore(ALLOWANCE);
  private final Random random = new Random(1);

  @Test
  void bothFramingsMixOnOneConnection() {
    assertThat(frame("<13>one\n11 <13>two\nand<13>three\0" + "404 not found\n7 <13>cut<13>last"))
        .containsExactly(
            "<13>one", "<13>two\nand", "<13>three", "404 not found", "<13>cut", "<13>last");
  }

  @Test
  void anyMessagesComeBackHoweverTheyAreFramedAndCut() {
    for (int round = 0; round < 300; round++) {
      List<String> sent = new ArrayList<>();
      StringBuilder stream = new StringBuilder();
      for (int i = 0; i < 10; i++) {
        boolean counted = random.nextBoolean();
        String message =
            "<"
                + text(
                    counted ? "12 <>a\u00ff\n\0" : "12 <>a\u00ff", random.nextInt(i * i * 100 + 1));
        sent.add(message);
        stream.append(counted ? message.length() + " " + message : message + "\n");
      }
      assertThat(frame(stream.toString())).isEqualTo(sent);
    }
  }

  @Test
  void anyBytesGiveTheSameMessagesHoweverTheyAreCut() {
    for (int round = 0; round < 5_000; round++) {
      String stream = text("0129 <a\n\0", 60);
      assertThat(frame(stream)).as(stream).isEqualTo(frame(stream));
    }
  }

  @Test
  void aHugeMessageIsCutAndFlaggedAndTheNextIsWhole() {
    String huge = "<13>" + "x".repeat(SyslogFramer.MAX_MESSAGE_BYTES + 96);
    String cut = huge.substring(0, SyslogFramer.MAX_MESSAGE_BYTES) + " and 100 more";

    assertThat(frame(huge + "\n" + huge.length() + " " + huge + "<13>next\n999999999 <13>lie"))
        .containsExactly(cut, cut, "<13>next", "<13>lie");
    assertThat(allowance.availablePermits()).isEqualTo(ALLOWANCE);
  }

  @Test
  void connectionsTogetherHoldNoMoreThanTheAllowance() {
    allowance.drainPermits();

    assertThat(frame("x".repeat(SyslogFramer.OWN_BYTES + 7)))
        .containsExactly("x".repeat(SyslogFramer.OWN_BYTES) + " and 7 more");
  }

  private String text(String alphabet, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private List<String> frame(String stream) {
    List<String> messages = new ArrayList<>();
    SyslogFramer framer =
        new SyslogFramer(
            allowance,
            (bytes, from, to, omitted) -> {
              if (to > from) {
                String more = omitted == 0 ? "" : " and " + omitted + " more";
                messages.add(new String(bytes, from, to - from, ISO_8859_1) + more);
              }
            });
    byte[] bytes = stream.getBytes(ISO_8859_1);
    for (int at = 0; at < bytes.length; ) {
      int end = Math.min(bytes.length, at + 1 + random.nextInt(1 << random.nextInt(14)));
      framer.write(bytes, at, end);
      at = end;
    }
    framer.end();
    return messages;
  }
}
