package io.logloom.search;

import static java.util.stream.Collectors.joining;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded records whose texts lie on the edges of what the indexes and templates can do. */
final class VariedLog {
  /** Its messages defeat the vocabulary and the templates. */
  static final String NOISY = "noise";

  private static final List<String> FORMS =
      List.of(
          "Received block blk_# of size # from /#.#.#:#",
          "Task attempt_#_m_# failed: @",
          "Connection broken for id #, my id = #, error = @",
          "PacketResponder # for block # terminating",
          "Stored broadcast_#_piece# (# KB) in @ memory",
          "@#@ @-# #@",
          "\u001b[31mFailure\u001b[0m in @ after # tries",
          "Größe von @ ist # ΟΔΟΣ#",
          "日本語のログ# @ ファイル",
          "@",
          "#",
          "");
  private static final List<String> WORDS =
      List.of(
          "timeout",
          "Timeout",
          "time",
          "out",
          "face",
          "bad",
          "x",
          "e",
          "deadbeef",
          "failure",
          "failed",
          "İstanbul",
          "\u212Aelvin",
          "ſtop",
          "e\u0301",
          "٣٤",
          "a\u001b[1mb",
          "0");

  private final Random random;
  private final int firstSource;
  private long number;

  /** Logs with different seeds have different sources. */
  VariedLog(int seed) {
    random = new Random(seed);
    firstSource = 1_000 * seed;
  }

  /** The events follow each other by a millisecond, and end at about the time {@code now}. */
  byte[] record(String stream, int events, long now) {
    int host = random.nextInt(3);
    RecordEncoder encoder =
        new RecordEncoder(
            new Source(firstSource + host, StreamId.parse(stream))
                .with(Attributes.HOST, List.of("node1.example", "node22", "edge").get(host))
                .with(Attributes.RUN, "run" + host % 2));
    for (int i = 0; i < events; i++) {
      boolean isMisdated = stream.contains("cart") && random.nextInt(500) == 0;
      long time = isMisdated ? 1 : now - events + i;
      Level level = Level.values()[random.nextInt(4) > 0 ? 2 : random.nextInt(6)];
      encoder
          .begin(number++, time * 1_000_000, level, "org.app." + any(List.of("Io", "Rpc2", "Time")))
          .message(stream.startsWith(NOISY) ? noise() : message())
          .thread(
              random.nextInt(stream.startsWith(NOISY) ? 2 : 80) == 0
                  ? filled("worker-# @")
                  : "main");
      if (random.nextInt(30) == 0) {
        encoder.throwable(filled("java.io.IOException: @\n\tat a.B$#.run(B.java:#)"));
      }
      if (host == 0 && random.nextInt(5) == 0) {
        encoder.field("user", any(WORDS)).field("lag", random.nextInt(100));
      }
      encoder.end();
    }
    return encoder.finish();
  }

  private String message() {
    return switch (random.nextInt(600)) {
      case 0 -> filled("classpath" + " /lib/@.jar".repeat(500));
      case 1 -> filled("token " + "Long".repeat(30) + "@ #");
      case 2 -> filled(any(FORMS)) + " " + letters(6);
      default -> filled(any(FORMS));
    };
  }

  private String noise() {
    if (random.nextInt(4) > 0) {
      return Stream.generate(() -> letters(5)).limit(12).collect(joining(" "));
    }
    byte[] bytes = new byte[40];
    random.nextBytes(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** With a number for each {@code #}, and a word for each {@code @}. */
  private String filled(String form) {
    return form.chars()
        .mapToObj(
            mark -> mark == '#' ? number() : mark == '@' ? any(WORDS) : Character.toString(mark))
        .collect(joining());
  }

  private String number() {
    return switch (random.nextInt(12)) {
      case 0 -> Integer.toHexString(random.nextInt(1 << 16));
      case 1 -> "0x" + Integer.toHexString(random.nextInt(256)).toUpperCase(Locale.ROOT);
      case 2 -> Long.toString(random.nextLong() >> 20);
      default -> Integer.toString(random.nextInt(12));
    };
  }

  private String letters(int count) {
    return random.ints(count, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
