package io.logloom.runnables.collector.kafka;

import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import io.logloom.coordination.Quotas;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.ingest.OtlpRequests.Decoded;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.settings.Settings;
import io.logloom.parsers.RecordBatcher;
import io.logloom.parsers.RecordBatcher.Finished;
import io.logloom.publish.QuotaFilter;
import io.logloom.publish.QuotaFilter.Report;
import io.logloom.publish.Transport;
import io.logloom.record.Attributes;
import io.logloom.record.QuotaLevel;
import io.logloom.record.Source;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes out of a collector's records what their namespaces' quotas drop, and sends the reports of
 * that. It never waits for ZooKeeper: it is told the quotas. Safe for many threads.
 */
public final class CollectorQuota implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CollectorQuota.class);
  private static final Duration REPORT_CHECK = Duration.ofSeconds(1);
  private static final int REPORT_BUFFER_BYTES = 8 << 20;

  private final InstantSource clock;
  private final QuotaFilter filter;
  private final SharedProducer kafka;
  private final PeriodicTask reporter;
  private final List<Report> unsent = new ArrayList<>();
  private volatile Quotas.Table quotas = Quotas.Table.EMPTY;

  public CollectorQuota(Settings settings, InstantSource clock) {
    this.clock = clock;
    filter =
        new QuotaFilter(namespace -> quotas.levelOf(namespace, clock.millis()), System::nanoTime);
    kafka = SharedProducer.prompt(settings, REPORT_BUFFER_BYTES);
    reporter = new PeriodicTask("report dropped events", this::sendDueReports).every(REPORT_CHECK);
  }

  public void use(Quotas.Table latest) {
    quotas = latest;
  }

  /**
   * Gives {@code out} what is to be sent in the record's place, and returns how many events it
   * dropped. The partition is the one that the sender named, if any.
   */
  public int admit(Finished record, int partition, Consumer<Finished> out) {
    QuotaLevel level = filter.levelOf(record.stream());
    if (level == QuotaLevel.ALL) {
      out.accept(record);
      return 0;
    }
    Decoded request = decode(record);
    EventBatch events = request.events;
    IntPredicate isDropped = row -> !level.takes(events.levelOf(row));
    int dropped = (int) IntStream.range(0, events.size()).filter(isDropped).count();
    if (dropped == 0) {
      out.accept(record);
      return 0;
    }
    List<Source> sources = EventCopier.sourcesOf(events);
    RecordBatcher<Source> kept = new RecordBatcher<>(source -> source, out);
    Consumer<@Nullable Report> ifFull =
        report -> {
          if (report != null) {
            kept.flush();
            out.accept(asRecord(report));
          }
        };
    for (int row = 0; row < events.size(); row++) {
      Source source = sources.get(events.origin.get(row));
      if (isDropped.test(row)) {
        drop(request, row, source, partition, ifFull);
      } else {
        if (kept.isCrowded()) {
          kept.flush();
        }
        EventCopier.write(request, row, kept.of(source));
      }
    }
    kept.flush();
    return dropped;
  }

  /**
   * Any event can claim to be a sender's report of drops, so none passes for that reason. Its count
   * and its numbers go into the collector's own report.
   */
  private void drop(
      Decoded request, int row, Source source, int partition, Consumer<@Nullable Report> ifFull) {
    EventBatch events = request.events;
    long number = events.number.get(row);
    long reported = countIn(events, row, Attributes.DROPPED);
    if (reported <= 0) {
      ifFull.accept(
          filter.drop(source, partition, number, request.numbers(row), events.levelOf(row)));
      return;
    }
    boolean overQuota = countIn(events, row, Attributes.QUOTA_DROPPED) > 0;
    List<Range<Long>> listed = request.droppedNumbers();
    List<Range<Long>> ranges =
        listed.isEmpty() ? List.of(Range.closedOpen(number, number + 1)) : listed;
    // The ranges may end up in two reports, and each stands for at least one event.
    long share = Math.max(1, reported - (ranges.size() - 1));
    for (Range<Long> range : ranges) {
      long end = range.upperEndpoint();
      long numbers = end - range.lowerEndpoint();
      ifFull.accept(filter.dropReport(source, partition, end - 1, numbers, share, overQuota));
      share = 1;
    }
  }

  private static int countIn(EventBatch events, int row, String key) {
    for (int field = events.fieldEnd.startOf(row); field < events.fieldEnd.get(row); field++) {
      if (events.fieldKey.get(field) == events.names.idOf(key)) {
        return Objects.requireNonNullElse(Ints.tryParse(events.fieldValue.get(field)), 0);
      }
    }
    return 0;
  }

  private Decoded decode(Finished record) {
    try {
      return OtlpRequests.decode(record.bytes(), clock.millis());
    } catch (UndecodableRecordException e) {
      throw new IllegalStateException("The collector has made or checked this record", e);
    }
  }

  /** While some reports wait for Kafka, later drops go on adding up in the filter. */
  private synchronized void sendDueReports() throws IOException {
    if (unsent.isEmpty()) {
      unsent.addAll(filter.dueReports());
    }
    sendAndRemove(unsent, this::send);
  }

  private CompletableFuture<Void> send(Report report) throws IOException, InterruptedException {
    return kafka.send(asRecord(report), kafka.route(report.stream, report.partition));
  }

  interface ReportSender {
    CompletableFuture<Void> send(Report report) throws IOException, InterruptedException;
  }

  /** After a failure, the list keeps the reports that are worth another attempt. */
  static void sendAndRemove(List<Report> reports, ReportSender sender) throws IOException {
    List<CompletableFuture<Void>> sends = new ArrayList<>();
    int done = 0;
    try {
      for (Report report : reports) {
        sends.add(sender.send(report));
      }
      for (; done < sends.size(); done++) {
        try {
          Transport.await(sends.get(done));
        } catch (Transport.RefusedException e) {
          LOG.error("A count of dropped events of {} is lost", reports.get(done).stream, e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      reports.subList(0, done).clear();
    }
  }

  private static Finished asRecord(Report report) {
    return new Finished(report.stream, 1, report.record);
  }

  @Override
  public void close() {
    reporter.close();
    synchronized (this) {
      try (kafka) {
        unsent.addAll(filter.allReports());
        sendAndRemove(unsent, this::send);
      } catch (IOException e) {
        LOG.error("Stopping with {} unsent reports of dropped events", unsent.size(), e);
      }
    }
  }
}
