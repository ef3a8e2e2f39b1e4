package io.logloom.benchmarks.appender;

import io.logloom.benchmarks.InputShape;
import java.util.Optional;

/**
 * What a program logs in one trial: the first {@code lines} of its corpus, again and again.
 *
 * @param perSecond the most events that its threads log together
 */
record Workload(Optional<InputShape> shape, int lines, int events, int threads, int perSecond) {
  static final int FLAT_OUT = Integer.MAX_VALUE;

  private static final String PLAIN = "plain";

  static Workload parse(String text) {
    String[] words = text.split(" ", -1);
    return new Workload(
        Optional.of(words[0]).filter(word -> !word.equals(PLAIN)).map(InputShape::valueOf),
        Integer.parseInt(words[1]),
        Integer.parseInt(words[2]),
        Integer.parseInt(words[3]),
        Integer.parseInt(words[4]));
  }

  Workload flatOut() {
    return new Workload(shape, lines, events, threads, FLAT_OUT);
  }

  String format() {
    return "%s %d %d %d %d"
        .formatted(shape.map(InputShape::name).orElse(PLAIN), lines, events, threads, perSecond);
  }
}
