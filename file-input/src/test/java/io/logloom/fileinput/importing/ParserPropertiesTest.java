package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.parsers.layout.Layouts;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.text.EventAssembler;
import io.logloom.text.LineSplitter;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each test's name shows its seed. */
class ParserPropertiesTest {
  private static final List<String> LAYOUTS =
      List.of(
          "%1$tF %1$tT,%1$tL %2$s [%3$s] %4$s: ",
          "%1$tF %1$tT,%1$tL - %2$-5s [%3$s:%4$s@12] - ",
          "%1$tFT%1$tT.%1$tLZ [%3$s] %2$-5s %4$s - ");
  private static final List<String> WORDS =
      List.of("ERROR", "[x]", "-", "a.B:", "é😀", "12:00:00", "at", "(", "blk_-42", "@1]");

  static LongStream seeds() {
    return LongStream.range(0, 40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsBackWhatWasLoggedHoweverTheFileWasSaved(long seed) throws IOException {
    Random random = new Random(seed);
    List<Tuple> logged = new ArrayList<>();
    String lineBreak = pick(random, List.of("\n", "\r\n", "\r", " \n\n"));
    String text = log(random, logged).stripTrailing().replace("\n", lineBreak);

    assertThat(Parsed.text(pick(random, List.of("", "\uFEFF", "\n")) + text))
        .extracting(
            DecodedEvent::epochNanos,
            DecodedEvent::level,
            DecodedEvent::thread,
            DecodedEvent::logger,
            DecodedEvent::message,
            DecodedEvent::throwable)
        .isEqualTo(logged);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void damagedTextGivesValidEventsThatDoNotDependOnHowItArrives(long seed) {
    Random random = new Random(seed);
    byte[] text = log(random, new ArrayList<>()).getBytes(UTF_8);
    for (int i = 0; i < text.length / 30; i++) {
      int noise =
          random.nextBoolean() ? random.nextInt(256) : "\n []:@-9".charAt(random.nextInt(8));
      text[random.nextInt(text.length)] = (byte) noise;
    }
    assertThat(inPieces(text, 1 + random.nextInt(40)))
        .isNotEmpty()
        .isEqualTo(inPieces(text, text.length));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noLineIsLostOrRepeated(long seed) throws IOException {
    Random random = new Random(seed);
    List<String> kinds =
        List.of(
            "2024-01-01 00:00:00 INFO a: %s",
            "%s", "a.Title: %s", "\tat a.B.c(%s)", "Caused by: %s", "Exception in thread \"t\" %s");
    List<String> marks = LongStream.range(0, 300).mapToObj(i -> "<" + i + ">").toList();
    StringBuilder text = new StringBuilder();
    marks.forEach(mark -> text.append(pick(random, kinds).formatted(mark)).append('\n'));

    List<String> found = new ArrayList<>();
    for (DecodedEvent event : Parsed.text(text.toString())) {
      // A bare trace has its first line as its message too.
      (event.message() + "\n" + event.throwable())
          .lines()
          .filter(line -> !line.isEmpty())
          .distinct()
          .forEach(line -> found.add(line.replaceAll(".*(<\\d+>).*", "$1")));
    }
    assertThat(found).containsExactlyInAnyOrderElementsOf(marks);
  }

  private static String log(Random random, List<Tuple> logged) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 100; i++) {
      long millis = random.nextLong(4_000_000_000_000L);
      Level level = pick(random, List.of(Level.values()));
      String spelling = random.nextBoolean() ? level.name() : level.name().toLowerCase(Locale.ROOT);
      String thread = pick(random, List.of("main", "IPC [3] on :80", "u@h:9000"));
      String logger = pick(random, List.of("B", "a.b.C$D"));
      String message = words(random) + (random.nextInt(4) == 0 ? "\n  " + words(random) + "." : "");
      String trace =
          random.nextInt(4) == 0
              ? "a.BadException: " + words(random) + "\n\tat a.B.c(B.java:1)"
              : "";
      var time = Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC);
      text.append(
          String.format(Locale.ROOT, pick(random, LAYOUTS), time, spelling, thread, logger));
      text.append(message).append('\n').append(trace.isEmpty() ? "" : trace + "\n");
      logged.add(tuple(millis * 1_000_000, level, thread, logger, message, trace));
    }
    return text.toString();
  }

  private static List<DecodedEvent> inPieces(byte[] text, int pieceBytes) {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("a/b/c")));
    EventAssembler assembler =
        new EventAssembler(
            new Layouts(null, () -> ZoneOffset.UTC, () -> Instant.EPOCH),
            event -> event.begin(encoder, encoder.events(), event.epochNanos()).end());
    LineSplitter lines = new LineSplitter(assembler);
    for (int from = 0; from < text.length; from += pieceBytes) {
      lines.write(text, from, Math.min(text.length, from + pieceBytes));
    }
    lines.flush();
    assembler.flush();
    return DecodedEvent.allOf(encoder.finish());
  }

  private static String words(Random random) {
    return String.join(
        " ", random.ints(1 + random.nextInt(6), 0, WORDS.size()).mapToObj(WORDS::get).toList());
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
