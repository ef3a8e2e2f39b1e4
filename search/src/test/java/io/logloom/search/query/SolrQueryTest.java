package io.logloom.search.query;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SolrQueryTest {
  private static final String RANGE = "timestamp:[NOW-10MINUTES TO NOW]";
  private static final long NOW = Instant.parse("2027-03-01T10:30:00Z").toEpochMilli();

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          timeout refused; timeout OR refused
          level: WARN; level:WARN
          id : a1; id:a1
          *:*; *:*
          a AND b OR c; a AND (b OR c)
          a OR b AND c; (a OR b) AND c
          a && b || c || d; a AND (b OR c OR d)
          a AND b OR c AND d; (a AND b) OR (c AND d)
          (a AND b) OR c; (a AND b) OR c
          a b AND c; (a OR b) AND c
          a b -c; (a OR b) AND NOT c
          a NOT b; a AND NOT b
          a AND NOT b; a AND NOT b
          NOT a AND b OR c; NOT a AND (b OR c)
          a OR NOT b; a OR NOT b
          -a; NOT a
          +a b; a
          a AND -104; a AND \\-104
          a - b; a OR b
          a or b; a OR or OR b
          level:>=WARN level:ERROR+; level>=WARN OR level:ERROR+
          +a +b -c; a AND b AND NOT c
          level:(ERROR WARN); level:(ERROR OR WARN)
          "a OR b" x\\:y^2 /t[a b]/; "a OR b" OR x\\:y OR /t[a b]/
          lag_i:{500 TO *] n>=3; lag_i:{500 TO *] OR n>=3
          @; *
          @ AND level: ERROR; level:ERROR
          @ AND metric:[101 TO *] OR metric: [0 TO 49]; metric:[101 TO *] OR metric:[0 TO 49]
          a OR b AND @; a OR b
          a AND @ AND b; a AND b
          a @ b; a OR b
          +@ a b; a OR b
          level:ERROR AND a OR b AND @; level:ERROR AND (a OR b)
          (@ AND a) OR (b AND @); (a) OR (b)
          (@) AND a; a
          """)
  void isReadAsItsAuthorMeantIt(String query, String meant) {
    SolrQuery read = SolrQuery.parse(query.replace("@", RANGE));

    assertThat(read.search()).isEqualTo(meant);
    assertThat(read.range() != null).isEqualTo(query.contains("@"));
  }

  @Test
  void rangesMoveWithNow() {
    TimeRange plain = rangeOf(RANGE);
    assertThat(List.of(plain.first(NOW), plain.last(NOW))).containsExactly(NOW - 600_000, NOW);
    assertThat(plain.length()).isEqualTo(600_000);

    TimeRange today = rangeOf("timestamp:{NOW/DAY TO *]");
    assertThat(Instant.ofEpochMilli(today.first(NOW))).hasToString("2027-03-01T00:00:00.001Z");
    assertThat(today.last(NOW)).isEqualTo(Long.MAX_VALUE);
    assertThat(today.length()).isNull();

    assertThat(Instant.ofEpochMilli(rangeOf("timestamp:[NOW-1MONTH TO NOW]").first(NOW)))
        .hasToString("2027-02-01T10:30:00Z");
  }

  @Test
  void aTimeThatCannotBoundTheQueryIsRefused() {
    for (String query :
        List.of(
            "NOT " + RANGE,
            "-(a AND " + RANGE + ")",
            "timestamp:>NOW-1HOUR",
            "received:[NOW-1HOUR TO NOW]",
            RANGE + " OR timestamp:[NOW-1HOUR TO NOW]",
            "level:(ERROR")) {
      assertThatIllegalArgumentException().as(query).isThrownBy(() -> SolrQuery.parse(query));
    }
  }

  @Test
  void whateverASearchAcceptsBecomesASearchAgain() {
    whateverASearchAcceptsBecomesASearchAgain(2_000);
  }

  @Test
  @Tag("slow")
  void whateverASearchAcceptsBecomesASearchAgainAtLength() {
    whateverASearchAcceptsBecomesASearchAgain(20_000);
  }

  private void whateverASearchAcceptsBecomesASearchAgain(int rounds) {
    List<String> words =
        List.of(
            "a",
            "f:b",
            "f:",
            "AND",
            "OR",
            "NOT",
            "+",
            "-",
            "(",
            ")",
            "\"c d\"",
            "n:[1 TO 2]",
            "n<3",
            "^2",
            "\"e\"~2",
            "/x/",
            "*",
            "7",
            RANGE);
    Random random = new Random(4);
    int accepted = 0;
    for (int i = 0; i < rounds; i++) {
      String query =
          random
              .ints(1 + random.nextInt(7), 0, words.size())
              .mapToObj(words::get)
              .collect(Collectors.joining(" "));
      String search;
      try {
        search = SolrQuery.parse(query).search();
      } catch (IllegalArgumentException refused) {
        continue;
      }
      accepted++;
      assertThat(QueryCompiler.parse(search, Instant.EPOCH)).as(query).isNotNull();
      assertThat(search).as(query).doesNotContain("NOW");
    }
    assertThat(accepted).isGreaterThan(rounds / 20);
  }

  private static TimeRange rangeOf(String query) {
    return requireNonNull(SolrQuery.parse(query).range());
  }
}
