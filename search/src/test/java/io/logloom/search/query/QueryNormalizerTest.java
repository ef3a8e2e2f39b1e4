package io.logloom.search.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.logloom.client.api.Hint;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class QueryNormalizerTest {
  /** The query, how it is read if not as typed, and the other reading if one is offered. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          exit code -104;              exit code \\-104;            exit code NOT 104
          -0.5, a;                     \\-0.5, a;                   NOT 0.5, a
          NOT -104;                    NOT \\-104;
          exitCode: -1000 n>-5;        exitCode: \\-1000 n>\\-5;
          a -word -f:v -"b c" -(d e);  ;
          NOT 104 -10.0.0.7 n:[-2 TO -1]; ;
          "a - b or -1" /c - d/;       ;
          a - b;                       a  b;                        a NOT b
          a ! b;                       a  b;                        a NOT b
          1 + 2;                       1  2;
          -;                           "-";
          failed! Retrying;            failed\\! Retrying;
          run --dry-run;               run "--dry-run";
          -Xmx4g;                      "-Xmx4g";                    NOT "-Xmx4g"
          -Dkey=value;                 "-Dkey=value";               NOT "-Dkey=value"
          a -DataNode;                 ;
          -verbose;                    ;                            "-verbose"
          rm -rf;                      ;                            rm "-rf"
          -level:INFO;                 ;
          timeout or refused;          timeout OR refused;          timeout "or" refused
          a and not b;                 a AND NOT b;                 a "and" "not" b
          level:WARN or host:a;        level:WARN OR host:a;
          "a b" or not (c);            "a b" OR NOT (c);
          level:(warn or error);       level:(warn OR error);       level:(warn "or" error)
          No such file or directory;   ;                            (No such file) OR directory
          Error: x or y z;             ;                            Error: x OR (y z)
          timeout or not found;        ;                            timeout OR (not found)
          not found;                   ;                            NOT found
          could not connect;           ;
          is not "a";                  ;
          or a and;                    ;
          Not Found Or Gone;           ;
          level:>=WARN level: <ERROR;  level>=WARN level<ERROR;
          """)
  void isReadAsItWasMeant(String typed, @Nullable String strict, @Nullable String other) {
    QueryNormalizer read = QueryNormalizer.ofSearch(typed);

    assertThat(read.strict()).isEqualTo(strict == null ? typed : strict);
    assertThat(read.hints().stream().map(Hint::query))
        .isEqualTo(other == null ? List.of() : List.of(other));
  }

  @Test
  void anEscapeStandsForItsCharacterAsTheUiWritesIt() {
    assertThat(QueryExplainer.explain("f\\u202e:\"a\\u202eb\"").reading())
        .isEqualTo("the field f\u202e is \"a\u202eb\"");
  }

  @Test
  void aRuleIsToldThatItsOperatorsAreWords() {
    QueryNormalizer read = QueryNormalizer.ofRule("timeout or refused");

    assertThat(read.strict()).isEqualTo("timeout or refused");
    assertThat(read.hints()).map(Hint::query).containsExactly("timeout OR refused");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          levle:ERROR;             false; level:ERROR
          a -hots:(b c) "hots:d";  true;  a -host:(b c) "hots:d"
          NOT levle:INFO;          true;  NOT level:INFO
          a OR Order>5;            true;  a OR order>5
          fields.ordr:5;           false; order:5
          HostName:a;              false; hostname:a
          app:shop;                false; application:shop
          a exitCode=-1000;        false; a "exitCode=-1000"
          levle:ERROR;             true;
          Level:ERROR NOT posts:a; false;
          IOException: Broken;     false;
          10.0.0.7:8020;           false;
          """)
  void aFieldThatNoEventHasIsMatchedWithTheNearest(
      String typed, boolean hasHits, @Nullable String meant) {
    FieldNames fields = FieldNames.inDoubt(QueryNormalizer.ofSearch(typed), hasHits);

    assertThat(fields.hints(Set.of("order", "posts")).stream().map(Hint::query))
        .isEqualTo(meant == null ? List.of() : List.of(meant));
  }

  @Test
  void everyReadingOfAValidQueryIsValidAndTheStrictOneIsFinal() {
    everyReadingOfAValidQueryIsValidAndTheStrictOneIsFinal(1_000);
  }

  @Test
  @Tag("slow")
  void everyReadingOfAValidQueryIsValidAndTheStrictOneIsFinalAtLength() {
    everyReadingOfAValidQueryIsValidAndTheStrictOneIsFinal(10_000);
  }

  private void everyReadingOfAValidQueryIsValidAndTheStrictOneIsFinal(int rounds) {
    List<String> words =
        List.of(
            "a", "b", "is", "f:c", "E: d", "or", "and", "not", "OR", "AND", "NOT", "-", "!", "+",
            "(", ")", "-(", "-1", "-x", "--y", "-Xmx1g", "\"e f\"", "n:>-2", "g!");
    Random random = new Random(14);
    int accepted = 0;
    for (int i = 0; i < rounds; i++) {
      String typed =
          random
              .ints(1 + random.nextInt(6), 0, words.size())
              .mapToObj(words::get)
              .collect(joining(" "));
      QueryNormalizer read = QueryNormalizer.ofSearch(typed);
      try {
        QueryCompiler.parse(read, Instant.EPOCH);
      } catch (BadQueryException refused) {
        assertThat(refused.position()).as(typed).isBetween(0, typed.length() - 1);
        continue;
      }
      accepted++;
      for (Hint hint : read.hints()) {
        assertThatCode(() -> QueryCompiler.parse(String.valueOf(hint.query()), Instant.EPOCH))
            .as("%s, offered for %s", hint.query(), typed)
            .doesNotThrowAnyException();
      }
      assertThat(QueryNormalizer.ofSearch(read.strict()).strict())
          .as(typed)
          .isEqualTo(read.strict());
    }
    assertThat(accepted).isGreaterThan(rounds * 3 / 10);
  }
}
