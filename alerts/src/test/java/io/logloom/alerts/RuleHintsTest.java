package io.logloom.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.alerts.rules.RuleSet;
import io.logloom.client.api.Hint;
import io.logloom.record.StreamId;
import io.logloom.search.KnownStreams;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RuleHintsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SHOP         | a           |
          */billing    | a           |
          billing      | a           | did you mean 'team/Billing'?
          shpo         | a           | did you mean 'default/shop'?
          team/ledger  | a           | the nearest is
          */ledger     | a           | No logs of '*/ledger' are known
          default/shop | levle:ERROR | did you mean 'level'?
          """)
  void aRuleThatMayWatchNothingSaysSo(String name, String query, @Nullable String expected) {
    KnownStreams known = new KnownStreams(stream -> true);
    known.add(StreamId.parse("default/shop/till"), List.of());
    known.add(StreamId.parse("team/Billing/run"), List.of());
    String file =
        """
        applications:
        - name: "%s"
          alertRules: [{query: "%s", alertProfiles: [mail]}]
          emailProfiles: [{name: mail, addresses: [a@example.com]}]
        """
            .formatted(name, query);

    List<Hint> hints =
        RuleHints.of(RuleSet.parse(file.getBytes(UTF_8), Instant.now()).rules(), known);

    assertThat(hints)
        .hasSize(expected == null ? 0 : 1)
        .allSatisfy(hint -> assertThat(hint.hint()).contains("line 3", expected));
  }
}
