package io.logloom.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.LoggingEvent;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.CorpusPublisher;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * A round's events, as the Kafka records that a peer reads best.
 *
 * @param times how often a round repeats the records
 * @param compression Kafka's; without any, a peer has nothing to unpack
 */
public record PeerRecords(List<byte[]> records, int events, int times, String compression) {
  static PeerRecords lines(Corpus corpus) {
    return of(corpus, corpus.lines().stream().map(line -> line.text().getBytes(UTF_8)));
  }

  /** As in Logloom's records, a source's events lie together, so they compress as well. */
  static PeerRecords batchesOfLines(Corpus corpus) {
    List<CorpusEvent> bySource =
        corpus.lines().stream()
            .sorted(Comparator.comparing(CorpusEvent::program).thenComparing(CorpusEvent::host))
            .toList();
    return of(
        corpus,
        Lists.partition(bySource, CorpusPublisher.EVENTS_A_RECORD).stream()
            .map(
                batch ->
                    batch.stream().map(CorpusEvent::text).collect(joining("\n")).getBytes(UTF_8)));
  }

  /**
   * With the least context that CDAP accepts, and moved into the past, where it holds no event back
   * to sort it.
   */
  public static PeerRecords cdapRecords(Corpus corpus) {
    LoggingEventSerializer serializer = new LoggingEventSerializer();
    long offsetMillis =
        Instant.now().minusSeconds(60).toEpochMilli() - Iterables.getLast(corpus.lines()).millis();
    return of(
        corpus,
        corpus.lines().stream().map(line -> serializer.toBytes(asEvent(line, offsetMillis))));
  }

  PeerRecords repeated(int otherTimes) {
    return new PeerRecords(records, events, otherTimes, compression);
  }

  PeerRecords compressed(String otherCompression) {
    return new PeerRecords(records, events, times, otherCompression);
  }

  long eventsARound() {
    return (long) events * times;
  }

  void appendTo(Topic topic) throws ExecutionException, InterruptedException {
    topic.append(Iterables.concat(Collections.nCopies(times, records)), compression);
  }

  private static PeerRecords of(Corpus corpus, Stream<byte[]> records) {
    return new PeerRecords(records.toList(), corpus.size(), 1, "none");
  }

  private static LoggingEvent asEvent(CorpusEvent line, long shiftMillis) {
    LoggingEvent event = new LoggingEvent();
    event.setTimeStamp(line.millis() + shiftMillis);
    event.setLevel(Level.toLevel(line.level().name(), Level.ERROR));
    event.setThreadName(line.thread());
    event.setLoggerName(line.logger());
    event.setMessage(line.message());
    event.setMDCPropertyMap(
        Map.of(
            ".namespaceId", "default", ".applicationId", line.program(), ".workerid", line.host()));
    return event;
  }
}
