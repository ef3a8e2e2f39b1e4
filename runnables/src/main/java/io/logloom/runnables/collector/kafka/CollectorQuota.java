package io.logloom.runnables.collector.kafka;

import io.logloom.coordination.Quotas;
import io.logloom.core.PeriodicTask;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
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
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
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
    EventBatch events = decode(record);
    BitSet dropped = rowsToDrop(events, level);
    if (dropped.isEmpty()) {
      out.accept(record);
      return 0;
    }
    List<Source> sources = EventCopier.sourcesOf(events);
    RecordBatcher<Source> kept = new RecordBatcher<>(source -> source, out);
    for (int row = 0; row < events.size(); row++) {
      Source source = sources.get(events.origin.get(row));
      if (dropped.get(row)) {
        Report full =
            filter.drop(source, partition, events.number.get(row), 1, events.levelOf(row));
        if (full != null) {
          kept.flush();
          out.accept(asRecord(full));
        }
      } else {
        if (kept.isCrowded()) {
          kept.flush();
        }
        EventCopier.write(events, row, kept.of(source));
      }
    }
    kept.flush();
    return dropped.cardinality();
  }

  /** A sender's own reports of drops always pass, or their counts would be lost. */
  private static BitSet rowsToDrop(EventBatch events, QuotaLevel level) {
    int reportKey = events.names.idOf(Attributes.DROPPED);
    BitSet rows = new BitSet();
    for (int row = 0; row < events.size(); row++) {
      rows.set(
          row,
          !level.takes(events.levelOf(row))
              && IntStream.range(events.fieldEnd.startOf(row), events.fieldEnd.get(row))
                  .noneMatch(field -> events.fieldKey.get(field) == reportKey));
    }
    return rows;
  }

  private EventBatch decode(Finished record) {
    try {
      return OtlpRequests.decode(record.bytes(), clock.millis());
    } catch (UndecodableRecordException e) {
      throw new IllegalStateException("The collector has made or checked this record", e);
    }
  }

  /** While Kafka refuses some reports, later drops go on adding up in the filter. */
  private synchronized void sendDueReports() throws IOException {
    if (unsent.isEmpty()) {
      unsent.addAll(filter.dueReports());
    }
    sendReports();
  }

  private void sendReports() throws IOException {
    try {
      List<CompletableFuture<Void>> sends = new ArrayList<>();
      for (Report report : unsent) {
        sends.add(kafka.send(asRecord(report), kafka.route(report.stream, report.partition)));
      }
      for (CompletableFuture<Void> sent : sends) {
        Transport.await(sent);
      }
      unsent.clear();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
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
        sendReports();
      } catch (IOException e) {
        LOG.error("Stopping with {} unsent reports of dropped events", unsent.size(), e);
      }
    }
  }
}
