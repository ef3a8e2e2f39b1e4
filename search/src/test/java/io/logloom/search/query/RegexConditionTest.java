package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import org.junit.jupiter.api.Test;

class RegexConditionTest {
  private static final String COLOURED = "\u001b[31mERROR \u001b[0mdisk full";

  @Test
  void colourCodesAreNoPartOfTheText() {
    byte[] utf8 = COLOURED.getBytes(UTF_8);
    RegexCondition across = new RegexCondition("error\\s+disk", false);
    RangeSet<Integer> marks = TreeRangeSet.create();
    across.mark(COLOURED, marks);

    assertThat(across.test(utf8, 0, utf8.length)).isTrue();
    assertThat(marks.asRanges())
        .containsExactly(Range.closedOpen(COLOURED.indexOf("ERROR"), COLOURED.indexOf(" full")));
    assertThat(new RegexCondition("\\d+m", false).test(utf8, 0, utf8.length)).isFalse();
  }
}
