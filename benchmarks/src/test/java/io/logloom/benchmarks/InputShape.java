package io.logloom.benchmarks;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ways to change a corpus into input that Logloom was not tuned to. */
public enum InputShape {
  STACK_TRACES("A stack trace of 30 frames in every fifth event") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      return index % 5 == 0 ? line.withThrowable(trace(line, index)) : line;
    }
  },
  MANY_FIELDS("12 MDC fields in every event") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      Map<String, String> fields = new LinkedHashMap<>();
      fields.put("requestId", Long.toHexString(index / 8 * 0x9E3779B97F4A7C15L));
      fields.put("elapsedMs", Integer.toString(index * 31 % 977));
      for (int i = 0; i < KEYS.size(); i++) {
        fields.put(KEYS.get(i), KEYS.get(i) + "-" + index / 8 % (2 + i * i));
      }
      return line.withFields(fields);
    }
  },
  NON_LATIN("Cyrillic and Chinese text") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      int alphabet = index % 2 == 0 ? 'а' : '一';
      StringBuilder text = new StringBuilder();
      line.message()
          .chars()
          .forEach(c -> text.append((char) (c >= 'a' && c <= 'z' ? c - 'a' + alphabet : c)));
      return line.withMessage(text.toString());
    }
  },
  MANY_PROGRAMS("10,000 programs") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      return line.withSource("program" + index % 10_000, "node" + index % 10_000 % 200);
    }
  },
  UNIQUE_WORDS("Twelve words that never repeat, half of them with digits") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      SplittableRandom random = new SplittableRandom(index);
      return line.withMessage(
          joined(
              6, () -> letters(random.nextLong(), 8) + " " + Long.toHexString(random.nextLong())));
    }
  },
  MANY_TEMPLATES("A template of its own for every event") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      return line.withMessage(letters(index, 5) + " " + line.message());
    }
  },
  PROSE("Prose: 16 of 100,000 words, by Zipf's law") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      SplittableRandom random = new SplittableRandom(index);
      return line.withMessage(
          joined(
              16,
              () -> {
                long rank = (long) Math.pow(100_000, random.nextDouble());
                return letters(rank * 2_654_435_761L, 2 + (int) Math.log10(rank));
              }));
    }
  },
  NOISE("100 random bytes") {
    @Override
    CorpusEvent change(CorpusEvent line, int index) {
      byte[] bytes = new byte[100];
      new SplittableRandom(index).nextBytes(bytes);
      return line.withMessage(new String(bytes, StandardCharsets.UTF_8));
    }
  };

  private static final List<String> KEYS =
      List.of(
          "region", "tier", "method", "queue", "table", "route", "client", "shard", "tenant",
          "user");

  private final String description;

  InputShape(String description) {
    this.description = description;
  }

  abstract CorpusEvent change(CorpusEvent line, int index);

  @Override
  public String toString() {
    return description;
  }

  private static String joined(int count, Supplier<String> words) {
    return Stream.generate(words).limit(count).collect(Collectors.joining(" "));
  }

  /** The lowest digits of a number in base 26. */
  private static String letters(long number, int count) {
    StringBuilder word = new StringBuilder();
    for (long rest = number; word.length() < count; rest /= 26) {
      word.append((char) ('a' + Math.floorMod(rest, 26)));
    }
    return word.toString();
  }

  private static String trace(CorpusEvent line, int index) {
    StringBuilder trace = new StringBuilder("java.io.IOException: ").append(line.message());
    for (int frame = 0; frame < 30; frame++) {
      int site = (index % 41 + 3) * (frame + 1) % 199;
      trace
          .append("\n\tat org.example.storage.Stage")
          .append(site)
          .append(".advance(Stage")
          .append(site)
          .append(".java:")
          .append(site * 7)
          .append(')');
    }
    return trace.toString();
  }
}
