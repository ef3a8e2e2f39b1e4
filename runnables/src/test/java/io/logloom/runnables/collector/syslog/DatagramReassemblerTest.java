package io.logloom.runnables.collector.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatagramReassemblerTest {
  private static final String LONG = "x".repeat(600);
  private static final String FRAME = "    at a.B.c(B.java:1)";

  private final List<String> events = new ArrayList<>();
  private final DatagramReassembler rejoiner =
      new DatagramReassembler(
          (message, peer, trace) ->
              events.add(new String(message, UTF_8) + (trace.isEmpty() ? "" : " | " + trace)));

  @ParameterizedTest
  @ValueSource(strings = {"<11>", "<11>Jan  1 00:00:00 host ", "<11>Jan  1 00:00:00 host tag: "})
  void piecesAndFramesBecomeOneEvent(String header) {
    for (String text :
        List.of(
            LONG + "...",
            "...mid: dle...",
            "...end",
            "a.Failure: two",
            "lines",
            FRAME,
            "Caused by: a.Deeper",
            "    ... 1 more",
            "Caused by: a.Frameless",
            "next")) {
      send(1, header + text);
    }
    rejoiner.flush();

    assertThat(events)
        .containsExactly(
            header
                + LONG
                + "mid: dleend | a.Failure: two\nlines\n\tat a.B.c(B.java:1)\n"
                + "Caused by: a.Deeper\n\t... 1 more\nCaused by: a.Frameless",
            header + "next");
  }

  @Test
  void whatOnlyLooksLikeAPartStaysAnEvent() {
    List<String> sent =
        List.of(
            "<14>Loading...",
            "<14>...done",
            "<14>a.Failure: no frames",
            "<14>plain",
            "<11>" + FRAME);
    sent.forEach(text -> send(1, text));
    rejoiner.flush();

    assertThat(events).isEqualTo(sent);
  }

  @Test
  void peersDoNotMixAndAQuietOneIsNotWaitedFor() {
    send(1, "<11>first");
    send(2, "<11>a.Orphan");
    send(2, "<11>" + FRAME);
    rejoiner.expire(DatagramReassembler.WINDOW.toNanos());
    assertThat(events).isEmpty();

    rejoiner.expire(DatagramReassembler.WINDOW.toNanos() + 1);
    assertThat(events)
        .containsExactly("<11>first", "<11>a.Orphan | a.Orphan\n\tat a.B.c(B.java:1)");
  }

  @Test
  void noDatagramIsLostOrReorderedWhateverComes() {
    List<String> kinds =
        List.of(
            "plain #%d#",
            "a.Title: #%d#", "    at a.B(#%d#)", "Caused by: #%d#", LONG + "#%d#...", "...#%d#");
    Random random = new Random(1);
    List<String> sent = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      send(
          1,
          (random.nextInt(20) == 0 ? "<14>" : "<11>")
              + kinds.get(random.nextInt(kinds.size())).formatted(i));
      sent.add("#" + i + "#");
    }
    rejoiner.flush();

    assertThat(
            Pattern.compile("#\\d+#")
                .matcher(String.join("", events))
                .results()
                .map(found -> found.group())
                .distinct()
                .toList())
        .isEqualTo(sent);
  }

  private void send(int port, String datagram) {
    rejoiner.add(datagram.getBytes(UTF_8), InetSocketAddress.createUnresolved("peer", port), 0);
  }
}
