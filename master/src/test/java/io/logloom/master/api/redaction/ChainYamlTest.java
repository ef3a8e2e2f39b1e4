package io.logloom.master.api.redaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.decorate.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file of steps. */
class ChainYamlTest {
  @Test
  void theManualsExampleIsReadAndWrittenBack() throws IOException {
    String page =
        Files.readString(
            Path.of(System.getProperty("logloom.source.root"), "docs/operate/redaction.md"));
    String example =
        page.substring(
            page.indexOf("```yaml") + 7, page.indexOf("```", page.indexOf("```yaml") + 7));

    List<Step> steps = ChainYaml.parse(example);

    assertThat(steps).hasSize(9).element(3).hasToString("redact card in clinic");
    assertThat(ChainYaml.parse(ChainYaml.write(steps))).isEqualTo(steps);
    assertThat(ChainYaml.parse("\ufeff" + example.replace("\n", "\r\n"))).isEqualTo(steps);
    assertThat(ChainYaml.parse(ChainYaml.write(List.of()))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      - drop: a;- drop: "(b"               | Line 2: '(b' is not a pattern
      - drop: ((a{1000}){1000}){1000}      | too large
      - redact: cards                      | expected credentials, card
      - redact: card;  inn: clinic         | Line 2: a 'redact' step has no 'inn'
      - redact: card;  in: []              | Line 2: expected some text
      - redact: card;  in: clinic/*        | Line 2: 'clinic/*' would match nothing
      - drop: a;  keep: b                  | exactly one of
      - drop: a;  drop: b                  | given twice
      - drop:                              | expected some text
      - keep: a;  field: Level             | is message, throwable
      - allow: card                        | only credentials
      drop: a                              | expected a list
      - drop: [a                           | Line 1
      ' '                                  | empty
      """)
  void aMistakeIsNamedWithItsLine(String yaml, String message) {
    assertThatThrownBy(() -> ChainYaml.parse(yaml.replace(';', '\n')))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
