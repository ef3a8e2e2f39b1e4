package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordEncoderTest {
  private static final Map<String, Object> RESOURCE =
      Map.of(
          Attributes.VERSION, 1L,
          Attributes.SOURCE, -7L,
          Attributes.NAMESPACE, "default",
          Attributes.APPLICATION, "Shop",
          Attributes.PROGRAM, "Billing",
          Attributes.HOST, "node1");

  private final RecordEncoder encoder =
      new RecordEncoder(
          new Source(-7, StreamId.parse("default/Shop/Billing"))
              .with(Attributes.HOST, "node1")
              .with(Attributes.RUN, null));

  @Test
  void theNumbersOfASourceWithoutAnIdTakeNoRoom() {
    RecordEncoder anonymous = new RecordEncoder(Source.anonymous(StreamId.parse("a/b/c")));
    anonymous.begin(7, 1, Level.INFO, "").message("a").end();
    anonymous.begin(9, 1, Level.INFO, "").message("b").end();

    assertThat(new String(anonymous.finish(), UTF_8)).doesNotContain(Attributes.NUMBER);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void openTelemetryReadsBackWhatWasWritten(long seed) {
    Random random = new Random(seed);
    List<DecodedEvent> written = new ArrayList<>();
    List<DecodedEvent> read = new ArrayList<>();
    String logger = "";
    for (long number = 0; written.size() < 2000; number += random.nextInt(10) == 0 ? 5 : 1) {
      logger = random.nextInt(4) == 0 ? text(random, 200) : logger;
      DecodedEvent event =
          new DecodedEvent(
              RESOURCE,
              number,
              random.nextLong(),
              Level.values()[random.nextInt(6)],
              logger,
              text(random, 20_000),
              Map.of(
                  Attributes.THREAD,
                  text(random, 200),
                  Attributes.THROWABLE,
                  text(random, 20_000),
                  "user",
                  text(random, 300)));
      write(event, random.nextBoolean());
      written.add(event);
      if (encoder.isFull()) {
        read.addAll(DecodedEvent.allOf(encoder.finish()));
      }
    }
    read.addAll(DecodedEvent.allOf(encoder.finish()));
    assertThat(read).isEqualTo(written);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oversizedEventKeepsHeadAndTailAndSparesItsNeighbours(boolean asBytes) {
    String huge = "head" + "é😀".repeat(1_000_000) + "tail";
    Map<String, Object> attributes =
        Map.of(Attributes.THREAD, "", Attributes.THROWABLE, huge, "user", "");
    encoder.begin(0, 1, Level.INFO, "a").message("before").end();
    write(new DecodedEvent(RESOURCE, 1, 1, Level.INFO, "a", huge, attributes), asBytes);
    encoder.begin(2, 1, Level.INFO, "a").message("after").end();

    List<DecodedEvent> events = DecodedEvent.allOf(encoder.finish());

    assertThat(events.get(1).message()).matches("head[é😀]+ \\[\\.\\.\\.] [é😀]+tail");
    assertThat(events.get(1).throwable()).isEqualTo(events.get(1).message());
    assertThat(events.get(1).attributes())
        .containsEntry(Attributes.ORIGINAL_BYTES, 2L * huge.getBytes(UTF_8).length + 4);
    assertThat(List.of(events.get(0), events.get(2)))
        .extracting(DecodedEvent::message, DecodedEvent::attributes)
        .containsExactly(tuple("before", Map.of()), tuple("after", Map.of()));
  }

  @Test
  void worstRecordFitsKafkasDefaultLimit() {
    String huge = "€".repeat(300_000);
    encoder.begin(0, 1, Level.INFO, "a").message("x".repeat(255 * 1024)).end();
    assertThat(encoder.isFull()).isFalse();
    encoder.begin(1, 1, Level.INFO, huge).message(huge).thread(huge).throwable(huge);
    for (int i = 0; i < 20; i++) {
      encoder.field(i + huge, huge);
    }
    encoder.end();
    assertThat(encoder.finish().length).isLessThan(1_000_000);
  }

  @Test
  void eventThatWasNeverEndedIsLeftOut() {
    encoder.begin(0, 1, Level.INFO, "a").message("first").end();
    encoder.begin(5, 1, Level.INFO, "b").message("abandoned");
    encoder.begin(5, 1, Level.INFO, "b").message("half a pair \ud83d").end();
    assertThat(DecodedEvent.allOf(encoder.finish()))
        .extracting(DecodedEvent::number, DecodedEvent::message)
        .containsExactly(tuple(0L, "first"), tuple(5L, "half a pair ?"));
  }

  @Test
  void eventsMakeNoGarbage() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 2000; i++) {
        encoder.begin(i, i, Level.INFO, i % 2 == 0 ? "a" : "b").message("é").thread("t").end();
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
      encoder.finish();
    }
    assertThat(allocated).isLessThan(2000);
  }

  private void write(DecodedEvent event, boolean asBytes) {
    if (asBytes) {
      byte[] logger = ("." + event.logger()).getBytes(UTF_8);
      byte[] message = ("." + event.message()).getBytes(UTF_8);
      byte[] thread = ("." + event.thread()).getBytes(UTF_8);
      byte[] trace = ("." + event.throwable()).getBytes(UTF_8);
      encoder
          .begin(event.number(), event.epochNanos(), event.level(), logger, 1, logger.length - 1)
          .message(message, 1, message.length - 1)
          .thread(thread, 1, thread.length - 1)
          .throwable(trace, 1, trace.length - 1);
    } else {
      encoder
          .begin(event.number(), event.epochNanos(), event.level(), event.logger())
          .message(event.message())
          .thread(event.thread())
          .throwable(event.throwable());
    }
    encoder.field("user", (String) event.attributes().get("user")).end();
  }

  /** Mostly short, but reaching every width of length prefix. */
  private static String text(Random random, int maxCharacters) {
    int[] alphabet = "abc é€😀".codePoints().toArray();
    int length = (int) Math.pow(maxCharacters, random.nextDouble()) - 1;
    return new String(
        random.ints(length, 0, alphabet.length).map(i -> alphabet[i]).toArray(), 0, length);
  }
}
