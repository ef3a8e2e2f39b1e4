package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberMaskerTest {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9\\x{80}-\\x{10ffff}]+");

  private final NumberMasker masker = new NumberMasker();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "piece12 of 0x3f|piece0 of 0",
        "blk_-1608999687919862906 from 10.250.19.102:54106|blk_-0 from 0.0.0.0:0",
        "a3f9c2 faded node17b3|0 faded node0b0",
        "错误1ab 5µs|错误0ab 0µs"
      })
  void aTextHasThisTemplate(String text, String template) {
    assertThat(templateOf(text, "")).isEqualTo(template);
  }

  @Test
  void itAgreesWithARegularExpressionWhateverSurroundsTheText() {
    Random random = new Random(1);
    List<String> pieces =
        List.of("1", "907", "12345678", "a", "F", "x", "g", "é", " ", "_", "/", ":");
    for (int round = 0; round < 5_000; round++) {
      String text =
          random
              .ints(random.nextInt(25), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      String expected =
          WORD.matcher(text)
              .replaceAll(
                  word ->
                      word.group().matches("(?i)(?=.*\\d)[0-9a-fx]+")
                          ? "0"
                          : word.group().replaceAll("\\d+", "0"));
      String around = pieces.get(random.nextInt(pieces.size()));

      assertThat(templateOf(text, around)).isEqualTo(expected);

      byte[] bytes = (around + text).getBytes(UTF_8);
      IntColumn bounds = masker.wordsWithDigits();
      List<String> words = new ArrayList<>();
      for (int i = 0; i < bounds.size(); i += 2) {
        words.add(new String(bytes, bounds.get(i), bounds.get(i + 1) - bounds.get(i), UTF_8));
      }
      assertThat(words)
          .isEqualTo(
              WORD.matcher(text)
                  .results()
                  .map(MatchResult::group)
                  .filter(NumberMasker::hasDigit)
                  .toList());
    }
  }

  private String templateOf(String text, String around) {
    TextColumn texts = new TextColumn();
    List.of(around, text, around).forEach(texts::add);
    ByteSink template = masker.mask(texts.array(), texts.start(1), texts.length(1));
    return new String(template.toByteArray(), UTF_8);
  }
}
