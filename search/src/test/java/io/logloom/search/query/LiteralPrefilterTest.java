package io.logloom.search.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.column.TextColumn;
import io.logloom.core.word.Words;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LiteralPrefilterTest {
  /** With cases of other lengths (Kelvin, long s, dotless i, old Cyrillic), and a colour code. */
  private static final List<String> PIECES =
      List.of(
          "k",
          "K",
          "\u212a",
          "s",
          "\u017f",
          "i",
          "\u0131",
          "в",
          "В",
          "\u1c80",
          "р",
          "Р",
          "σ",
          "ς",
          "日",
          "7",
          " ",
          "\u001b[1m",
          "\ud801\udc00",
          "\ud801\udc28");

  @Test
  void neverRulesOutATextThatHasTheLiteralOnceFolded() {
    Random random = new Random(1);
    int ruledOut = 0;
    for (int round = 0; round < 3_000; round++) {
      String literal = Words.fold(text(random, 1 + random.nextInt(3)));
      TextColumn texts = new TextColumn();
      for (int i = 0; i < 20; i++) {
        texts.add(text(random, random.nextInt(14)));
      }
      LiteralPrefilter prefilter = new LiteralPrefilter(literal);
      BitSet likely = prefilter.among(texts);
      for (int i = 0; i < texts.size(); i++) {
        if (texts.length(i) > 0 && Words.fold(texts.get(i)).contains(literal)) {
          assertThat(
                  likely.get(i)
                      && prefilter.mayBeIn(texts.array(), texts.start(i), texts.length(i)))
              .as("%s in %s", literal, texts.get(i))
              .isTrue();
        }
      }
      ruledOut += texts.size() - likely.cardinality();
    }
    assertThat(ruledOut).isGreaterThan(20_000);
  }

  private static String text(Random random, int pieces) {
    return random.ints(pieces, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining());
  }
}
