package io.logloom.search.aggregate;

import com.google.common.collect.Comparators;
import io.logloom.client.api.SearchApi.FieldValues;
import io.logloom.client.api.SearchApi.TopValue;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.search.query.Clauses;
import io.logloom.search.query.Numbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The values of one field. When they are too many to hold, the rarer ones are forgotten. */
final class ValueCounts {
  private static final int MAX_VALUE_LENGTH = 1_000;

  /** What a value takes beside its characters. */
  private static final int ENTRY_BYTES = 150;

  private static final Comparator<Map.Entry<String, Occurrences>> COMMONEST_FIRST =
      Comparator.<Map.Entry<String, Occurrences>>comparingLong(entry -> -entry.getValue().count)
          .thenComparing(Map.Entry::getKey);

  private final Map<String, Occurrences> values = new HashMap<>();
  private long events;
  private long bytes;
  private boolean numeric = true;
  private boolean approximate;

  /** Where to count {@code times} events that have this value. */
  Occurrences of(String value, long times) {
    events += value.isEmpty() ? 0 : times;
    Occurrences known = values.get(value);
    if (known != null) {
      return known;
    }
    Occurrences added = new Occurrences();
    if (!value.isEmpty()) {
      numeric = numeric && Numbers.parse(value).isPresent();
      if (value.length() > MAX_VALUE_LENGTH) {
        approximate = true;
      } else {
        values.put(value, added);
        bytes += bytesOf(value);
      }
    }
    return added;
  }

  void merge(ValueCounts partial) {
    events += partial.events;
    numeric &= partial.numeric;
    approximate |= partial.approximate;
    partial.values.forEach(
        (value, occurrences) -> {
          Occurrences known = values.putIfAbsent(value, occurrences);
          if (known == null) {
            bytes += bytesOf(value);
          } else {
            known.add(occurrences);
          }
        });
  }

  long events() {
    return events;
  }

  long bytes() {
    return bytes;
  }

  void forgetRarerHalf() {
    long[] counts = values.values().stream().mapToLong(value -> value.count).sorted().toArray();
    int surplus = (counts.length + 1) / 2;
    long median = counts[surplus - 1];
    values.values().removeIf(value -> value.count < median);
    surplus -= counts.length - values.size();
    for (Iterator<Occurrences> each = values.values().iterator(); surplus > 0; ) {
      if (each.next().count == median) {
        each.remove();
        surplus--;
      }
    }
    bytes = values.keySet().stream().mapToLong(ValueCounts::bytesOf).sum();
    approximate = true;
  }

  FieldValues top(String name, int limit) {
    List<TopValue> top =
        values.entrySet().stream().collect(Comparators.least(limit, COMMONEST_FIRST)).stream()
            .map(
                entry ->
                    new TopValue(
                        entry.getKey(),
                        entry.getValue().count,
                        entry.getValue().errors,
                        IsoTimeWriter.format(entry.getValue().first),
                        IsoTimeWriter.format(entry.getValue().last),
                        Clauses.selecting(name, entry.getKey(), values.keySet())))
            .toList();
    return new FieldValues(name, events, numeric && events > 0, approximate, top);
  }

  private static long bytesOf(String value) {
    return ENTRY_BYTES + 2L * value.length();
  }
}
