package io.logloom.publish;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * For senders whose events have numbers already: says which levels a quota lets pass, and turns the
 * drops into reports, which the caller sends. Thread-safe.
 *
 * <p>A report takes the number of an event that it counts, so it is stored only if that event never
 * was. It also lists the other numbers, which savers then take as seen. Otherwise a source would
 * have more gaps than savers remember, and its resends would be stored again.
 */
public final class QuotaFilter {
  /** Lets everything pass. */
  public static final QuotaFilter OFF = new QuotaFilter(namespace -> QuotaLevel.ALL, () -> 0);

  /** How long drops are gathered, so that reports do not become the flood that they replace. */
  static final Duration REPORT_DELAY = Duration.ofSeconds(10);

  /** So many ranges always fit into one attribute, and leave savers few gaps to remember. */
  private static final int MAX_RANGES = 400;

  private static final int MAX_SOURCES = 20_000;

  /** A record of one event, which says what was dropped of one source. */
  public static final class Report {
    public final StreamId stream;
    public final int partition;
    public final byte[] record;

    private Report(StreamId stream, int partition, byte[] record) {
      this.stream = stream;
      this.partition = partition;
      this.record = record;
    }
  }

  private final Function<String, QuotaLevel> levelOfNamespace;
  private final LongSupplier nanoTime;

  /** Oldest first. */
  private final Map<Source, Drops> unreported = new LinkedHashMap<>();

  private long dropped;

  public QuotaFilter(Function<String, QuotaLevel> levelOfNamespace, LongSupplier nanoTime) {
    this.levelOfNamespace = levelOfNamespace;
    this.nanoTime = nanoTime;
  }

  public QuotaLevel levelOf(StreamId stream) {
    return levelOfNamespace.apply(stream.namespace());
  }

  /**
   * Counts an event as dropped. Returns a report if one is full, and must be sent now.
   *
   * @param numbers how many the event uses up: its own, and those just before
   */
  public @Nullable Report drop(
      Source source, int partition, long number, long numbers, Level level) {
    return drop(source, partition, number, numbers, counter -> counter.overQuota(level));
  }

  /** As {@link #drop}, for a sender's own report that it has dropped this many events. */
  public @Nullable Report dropReport(
      Source source, int partition, long number, long numbers, long events, boolean overQuota) {
    return drop(source, partition, number, numbers, counter -> counter.reported(events, overQuota));
  }

  private synchronized @Nullable Report drop(
      Source source, int partition, long number, long numbers, Consumer<DropCounter> count) {
    Drops drops = unreported.get(source);
    if (drops == null) {
      Source counted = unreported.size() < MAX_SOURCES ? source : othersOf(source.stream());
      drops = unreported.computeIfAbsent(counted, key -> new Drops(key, partition));
    }
    if (!drops.source.hasId() || drops.add(number, numbers)) {
      count.accept(drops.counter);
      dropped++;
    }
    if (drops.ranges.size() < MAX_RANGES) {
      return null;
    }
    unreported.remove(source);
    return drops.report();
  }

  /** Takes the reports that have waited long enough. */
  public List<Report> dueReports() {
    return reports(false);
  }

  /** Takes all reports, for a sender that has finished. */
  public List<Report> allReports() {
    return reports(true);
  }

  /** How many events it has ever counted. */
  public synchronized long dropped() {
    return dropped;
  }

  private synchronized List<Report> reports(boolean all) {
    List<Report> reports = new ArrayList<>();
    for (Iterator<Drops> oldest = unreported.values().iterator(); oldest.hasNext(); ) {
      Drops drops = oldest.next();
      if (!all && !drops.due.hasPassed()) {
        break;
      }
      reports.add(drops.report());
      oldest.remove();
    }
    return reports;
  }

  /** Stands for the sources of a namespace that there is no room to tell apart. */
  private static Source othersOf(StreamId stream) {
    return Source.anonymous(new StreamId(stream.namespace(), "logloom", "quota"));
  }

  private final class Drops {
    final Source source;
    final int partition;
    final DropCounter counter = new DropCounter();
    final Deadline due = Deadline.after(REPORT_DELAY, nanoTime);

    /** From each range's first number to the number past its last. */
    final NavigableMap<Long, Long> ranges = new TreeMap<>();

    long latest;

    Drops(Source source, int partition) {
      this.source = source;
      this.partition = partition;
    }

    /** False for a resend of an event that is counted here. */
    boolean add(long number, long numbers) {
      Map.Entry<Long, Long> before = ranges.floorEntry(number);
      if (before != null && number < before.getValue()) {
        return false;
      }
      long first = Math.max(0, number - numbers + 1);
      for (; before != null && first <= before.getValue(); before = ranges.floorEntry(number)) {
        first = Math.min(first, before.getKey());
        ranges.remove(before.getKey());
      }
      ranges.put(first, number + 1);
      latest = number;
      return true;
    }

    Report report() {
      StringJoiner distances = new StringJoiner(" ");
      long end = 0;
      for (Map.Entry<Long, Long> range : ranges.entrySet()) {
        distances.add(Long.toString(range.getKey() - end));
        end = range.getValue();
        distances.add(Long.toString(end - range.getKey()));
      }
      RecordEncoder encoder =
          new RecordEncoder(source.with(Attributes.DROPPED_NUMBERS, distances.toString()));
      counter.encode(encoder, latest);
      return new Report(source.stream(), partition, encoder.finish());
    }
  }
}
