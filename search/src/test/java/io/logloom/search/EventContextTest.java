package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.EventId;
import io.logloom.search.plan.Target;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An event's neighbours. */
class EventContextTest {
  private final RandomLog log = new RandomLog();

  /** The random events' times are in no order at all, and their numbers have gaps. */
  @Test
  void areThoseOfItsSourceInThatSourcesOrder() throws IOException {
    areThoseOfItsSourceInThatSourcesOrder(40);
  }

  @Test
  @Tag("slow")
  void areThoseOfItsSourceInThatSourcesOrderAtLength() throws IOException {
    areThoseOfItsSourceInThatSourcesOrder(200);
  }

  private void areThoseOfItsSourceInThatSourcesOrder(int rounds) throws IOException {
    log.fill();
    LogReader reader = log.reader();
    for (int round = 0; round < rounds; round++) {
      EventId id = log.events.get(log.random.nextInt(log.events.size())).id();
      int before = log.random.nextInt(30);
      int after = log.random.nextInt(30);
      List<EventId> source =
          log.events.stream()
              .map(RandomLog.Event::id)
              .filter(other -> other.source() == id.source())
              .toList();
      int at = source.indexOf(id);
      SearchablePartition.Answer answer = new SearchablePartition.Answer();

      assertThat(new EventContext(reader, before, after, answer).read(Target.ALL, id)).isTrue();
      assertThat(answer.ids())
          .isEqualTo(
              source.subList(Math.max(0, at - before), Math.min(source.size(), at + after + 1)));
    }
  }

  @Test
  void areNotShownForAnotherTargetsEvent() throws IOException {
    log.fill();
    SearchablePartition.Answer answer = new SearchablePartition.Answer();

    assertThat(
            new EventContext(log.reader(), 5, 5, answer)
                .read(Target.parse("other"), log.events.get(0).id()))
        .isFalse();
    assertThat(answer.ids()).isEmpty();
  }
}
