package io.logloom.runnables.twill;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Assignment.Share;
import io.logloom.coordination.Member;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class SaversPageTest {
  private static final SaversPage.LogLinks LINKS = new SaversPage.LogLinks("8042", "etl");

  @Test
  void aSaverHasItsLagAndALinkToItsLogs() {
    assertThat(page("node7", Map.of(3, 10L, 4, 5L, 5, 99L), List.of()))
        .contains("3&nbsp;(10), 4&nbsp;(5)<td>15<")
        .contains("href=\"//node7:8042/node/containerlogs/container_9/etl\"");
  }

  @Test
  void lagThatIsNotKnownIsNotShownAsNone() {
    assertThat(page("node7", Map.of(), List.of())).contains("3&nbsp;(?), 4&nbsp;(?)<td>?<");
  }

  @Test
  void textStaysText() {
    assertThat(page("\"><b>", Map.of(), List.of("<script>100%s</script>")))
        .contains("&lt;script&gt;100%s")
        .doesNotContain("<script", "<b>");
  }

  private static String page(String host, Map<Integer, Long> lags, List<String> problems) {
    Share share = new Share(new Member(0, "container_9", host, 1, 1), List.of(3, 4));
    return SaversPage.render(List.of(share), lags, problems, LINKS);
  }
}
