package io.logloom.search.tail;

import static java.lang.Character.MAX_RADIX;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.logloom.core.kafka.PartitionPosition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The events of the records between two positions. A follower gets its events in rounds, and those
 * of a round oldest first. So a round and an event's id say exactly how far it has come, and any
 * master can go on from there.
 *
 * @param began when the follower did. Ages such as "since 15m" count from there
 */
public record Round(long began, TopicPosition from, TopicPosition to) {
  /** Of a follower that has had nothing yet. */
  public static Round none(long now) {
    return new Round(now, TopicPosition.START, TopicPosition.START);
  }

  /** The inverse of {@link #toString}. */
  public static Round parse(String text) {
    List<String> parts = Splitter.on('-').splitToList(text);
    try {
      if (parts.size() == 3) {
        return new Round(
            Long.parseLong(parts.get(0), MAX_RADIX), parsed(parts.get(1)), parsed(parts.get(2)));
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw new IllegalArgumentException("expected 'start', or a position that a follower was sent");
  }

  private static TopicPosition parsed(String text) {
    List<Long> numbers =
        Splitter.on('.').splitToStream(text).map(each -> Long.parseLong(each, MAX_RADIX)).toList();
    return new TopicPosition(numbers.get(0), numbers.subList(1, numbers.size()));
  }

  /** The round after this one, which ends where a reader stands in each partition. */
  public Round upTo(Map<Integer, PartitionPosition> reader, long now) {
    return new Round(began, to, to.advancedTo(reader, now));
  }

  @Override
  public String toString() {
    return String.join("-", Long.toString(began, MAX_RADIX), textOf(from), textOf(to));
  }

  private static String textOf(TopicPosition position) {
    return Stream.concat(Stream.of(position.received()), position.offsets().stream())
        .map(number -> Long.toString(number, MAX_RADIX))
        .collect(joining("."));
  }
}
