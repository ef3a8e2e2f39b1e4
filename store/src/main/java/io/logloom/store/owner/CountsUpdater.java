package io.logloom.store.owner;

import static io.logloom.store.counts.Resolution.HOUR;
import static io.logloom.store.counts.Resolution.MINUTE;
import static io.logloom.store.counts.Resolution.SECOND;
import static io.logloom.store.counts.Resolution.TOTAL;

import io.logloom.core.event.EventBatch;
import io.logloom.store.counts.CountTable;
import io.logloom.store.counts.Counter;
import io.logloom.store.counts.Counts;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Span;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a partition's level counts. New ones stay in the manifest until they are worth a span.
 * Spans are merged as they pile up, lose their seconds and their jobs to become one for each day,
 * and at last are added to the totals. So a manifest names about 30 spans for the days, and as many
 * for the hours.
 */
final class CountsUpdater {
  private static final Logger LOG = LoggerFactory.getLogger(CountsUpdater.class);

  private static final int MAX_LATEST_BYTES = 2_048;
  private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

  private final ManifestUpdate update;
  private final List<Span> spans;

  CountsUpdater(ManifestUpdate update) {
    this.update = update;
    this.spans = new ArrayList<>(update.counts.spans());
  }

  void add(EventBatch events) throws IOException {
    Counter counter = new Counter();
    counter.add(events);
    CountTable latest = update.counts.latest().plus(counter.countTable());
    if (latest.bytes() > MAX_LATEST_BYTES) {
      LongSummaryStatistics times = latest.times();
      Span span =
          new Span(update.newId(), times.getMin(), times.getMax(), 0, SECOND, SECOND, false);
      update.writeDocument(span.document(SECOND), latest);
      spans.add(span);
      latest = CountTable.NONE;
    }
    update.counts = new Counts(latest, spans);
  }

  /** Adds one merge to the update, if one is due at {@code nowMillis}. */
  boolean step(long nowMillis) throws IOException {
    long now = Math.floorDiv(nowMillis, 1_000);
    return addToTotals(now) || addToDay(now) || mergeRecent();
  }

  /** Whether one of the span's tables is known to be damaged. */
  boolean isDamaged(Span span) throws IOException {
    try {
      boolean damaged = false;
      for (Resolution resolution : EnumSet.range(span.finest(), span.coarsest())) {
        damaged |= tableOf(span, resolution).isEmpty();
      }
      return damaged;
    } catch (UnreadableFileException e) {
      return false;
    }
  }

  /** Makes each damaged table anew from a finer one. Without one, its counts are lost. */
  void replaceDamaged() throws IOException {
    for (int i = 0; i < spans.size(); i++) {
      Span old = spans.get(i);
      if (isDamaged(old)) {
        boolean incomplete = old.incomplete() || tableOf(old, old.finest()).isEmpty();
        Span span =
            new Span(
                update.newId(),
                old.first(),
                old.last(),
                old.merges(),
                old.finest(),
                old.coarsest(),
                incomplete);
        CountTable table = CountTable.NONE;
        for (Resolution resolution : EnumSet.range(old.finest(), old.coarsest())) {
          table = tableOf(old, resolution).orElse(sum(List.of(table), resolution, old.finest()));
          update.writeDocument(span.document(resolution), table);
        }
        spans.set(i, span);
      }
    }
    update.counts = new Counts(update.counts.latest(), spans);
  }

  private boolean addToTotals(long now) throws IOException {
    int first = leading(0, span -> span.finest() == TOTAL);
    if (first == spans.size() || spans.get(first).last() >= HOUR.keptFrom(now)) {
      return false;
    }
    merge(0, first + 1, TOTAL, TOTAL);
    return true;
  }

  private boolean addToDay(long now) throws IOException {
    int first = leading(0, span -> span.finest() != SECOND);
    // Waiting an hour longer than needed spares the day from being rewritten for every span.
    if (first == spans.size() || spans.get(first).last() >= SECOND.keptFrom(now) - HOUR.seconds()) {
      return false;
    }
    long day = dayOf(spans.get(first));
    int end = leading(first, span -> dayOf(span) == day && span.last() < SECOND.keptFrom(now));
    boolean begun =
        first > 0 && spans.get(first - 1).finest() == MINUTE && dayOf(spans.get(first - 1)) == day;
    merge(begun ? first - 1 : first, Math.max(end, first + 1), MINUTE, HOUR);
    return true;
  }

  private boolean mergeRecent() throws IOException {
    int width = update.policy.mergeWidth();
    for (int first = 0; first + width <= spans.size(); first++) {
      Span head = spans.get(first);
      if (spans.subList(first, first + width).stream()
          .allMatch(
              span ->
                  span.finest() == SECOND
                      && span.merges() == head.merges()
                      && span.last() - head.first() <= HOUR.seconds())) {
        merge(first, first + width, SECOND, HOUR);
        return true;
      }
    }
    return false;
  }

  /** Replaces the spans from {@code from} up to {@code to} by one with these resolutions. */
  private void merge(int from, int to, Resolution finest, Resolution coarsest) throws IOException {
    List<Span> inputs = spans.subList(from, to);
    boolean incomplete = inputs.stream().anyMatch(Span::incomplete);
    List<CountTable> parts = new ArrayList<>();
    for (Span input : inputs) {
      Optional<CountTable> table = tableOf(input, finest);
      table.ifPresent(parts::add);
      incomplete |= table.isEmpty();
    }
    Span merged =
        new Span(
            update.newId(),
            inputs.stream().mapToLong(Span::first).min().orElseThrow(),
            inputs.stream().mapToLong(Span::last).max().orElseThrow(),
            inputs.get(0).merges() + 1,
            finest,
            coarsest,
            incomplete);
    for (Resolution resolution : EnumSet.range(finest, coarsest)) {
      CountTable sum = sum(parts, resolution, finest);
      update.writeDocument(merged.document(resolution), sum);
      parts = List.of(sum);
    }
    inputs.clear();
    spans.add(from, merged);
    update.counts = new Counts(update.counts.latest(), spans);
  }

  /** Empty if the table is damaged. */
  private Optional<CountTable> tableOf(Span span, Resolution resolution) throws IOException {
    try {
      return Optional.of(update.store.countTable(update.partition(), span.document(resolution)));
    } catch (DamagedFileException e) {
      LOG.error("Partition {} has damaged level counts: {}", update.partition(), e.getMessage());
      return Optional.empty();
    }
  }

  /** For a span whose finest resolution is {@code finest}. */
  private static CountTable sum(List<CountTable> parts, Resolution resolution, Resolution finest) {
    return CountTable.sum(
        parts,
        resolution,
        switch (finest) {
          case SECOND -> same -> same;
          case MINUTE, HOUR -> Series::ofAnyJob;
          case TOTAL -> Series::ofAnyRun;
        });
  }

  /** Where the spans from {@code from} on stop passing the test. */
  private int leading(int from, Predicate<Span> test) {
    return from + (int) spans.stream().skip(from).takeWhile(test).count();
  }

  private static long dayOf(Span span) {
    return Math.floorDiv(span.first(), DAY_SECONDS);
  }
}
