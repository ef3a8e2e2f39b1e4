package io.logloom.search;

import static java.util.stream.Collectors.joining;

import io.logloom.core.event.EventBatch;
import io.logloom.core.word.Words;
import io.logloom.search.query.Field;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Random queries that are cut from events, so that most find something, or nearly do. */
final class SampledQueries {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}]+");
  private static final List<Field> FIELDS =
      List.of(Field.MESSAGE, Field.THROWABLE, Field.LOGGER, Field.THREAD, Field.HOST);

  private final EventBatch events;
  private final Random random;

  SampledQueries(EventBatch events, Random random) {
    this.events = events;
    this.random = random;
  }

  String next() {
    return switch (random.nextInt(12)) {
      case 0 -> "(" + next() + " OR " + next() + ")";
      case 1 -> "(" + next() + " AND NOT " + next() + ")";
      case 2 -> "(NOT " + next() + ")";
      case 3, 4 -> "(" + restriction() + " AND " + next() + ")";
      case 5 -> restriction();
      default -> text();
    };
  }

  private String restriction() {
    int row = random.nextInt(events.size());
    return switch (random.nextInt(6)) {
      case 0 -> "level:" + events.levelOf(row);
      case 1 -> "level:WARN+";
      case 2 -> "application:" + events.originOf(row).stream().application();
      case 3 -> "run:" + events.originOf(row).run();
      case 4 -> "user:time*";
      default -> "timestamp:[" + Instant.ofEpochMilli(events.timeOf(row)) + " TO *]";
    };
  }

  private String text() {
    Field field = FIELDS.get(random.nextInt(3) > 0 ? 0 : random.nextInt(FIELDS.size()));
    String value = Words.withoutColours(field.valueOf(events, random.nextInt(events.size())));
    List<MatchResult> words = WORD.matcher(value).results().toList();
    if (words.isEmpty()) {
      return text();
    }
    int first = random.nextInt(words.size());
    int last = Math.min(words.size() - 1, first + random.nextInt(3));
    String word = varied(words.get(first).group());
    String phrase = varied(value.substring(words.get(first).start(), words.get(last).end()));
    return (random.nextBoolean() ? field.label() + ":" : "")
        + switch (random.nextInt(9)) {
          case 0, 1 -> quoted(word);
          case 2, 3 -> quoted(phrase);
          case 4 -> escaped(piece(word, 0)) + "*";
          case 5 -> "*" + escaped(piece(word, 1)) + (random.nextBoolean() ? "*" : "");
          case 6 -> withWildcard(word + "." + words.get(last).group());
          default -> regex(piece(phrase, random.nextInt(3)));
        };
  }

  private String varied(String text) {
    return switch (random.nextInt(8)) {
      case 0 -> text.toUpperCase(Locale.ROOT);
      case 1 -> text.replaceAll("[0-9]+", "0");
      default -> text;
    };
  }

  /** At least one character, after those that are skipped. */
  private String piece(String text, int skipped) {
    int[] characters = text.codePoints().toArray();
    int from = Math.min(skipped, characters.length - 1);
    return new String(characters, from, 1 + random.nextInt(characters.length - from));
  }

  private String withWildcard(String words) {
    int[] characters = (random.nextBoolean() ? words : piece(words, 0)).codePoints().toArray();
    int at = random.nextInt(characters.length);
    return escaped(new String(characters, 0, at))
        + (random.nextBoolean() ? "*" : "?")
        + escaped(new String(characters, at + 1, characters.length - at - 1));
  }

  private String regex(String text) {
    return text.codePoints()
        .limit(20)
        .mapToObj(
            character ->
                switch (random.nextInt(Character.isDigit(character) ? 6 : 30)) {
                  case 0 -> ".";
                  case 1 -> "[0-9a-f]+";
                  case 2 -> "\\d*";
                  case 3 -> "(" + escaped(Character.toString(character)) + "|z)";
                  default -> escaped(Character.toString(character));
                })
        .collect(joining("", "/", "/"));
  }

  private static String quoted(String text) {
    return '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\p{Punct}\\s]", "\\\\$0");
  }
}
