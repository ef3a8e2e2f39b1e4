package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.decorate.RemovalListener;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.redact.Digests;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicCursorTest {
  private static final PartitionPosition START = PartitionPosition.at("topic", 0);
  private static final String WITHOUT_SOURCE = "{\"message\":\"m\"}";

  private final ScriptedReader reader = new ScriptedReader();
  private final TopicCursor topic = new TopicCursor(reader);
  private final EventBatch batch = new EventBatch();
  private final List<String> heard = new ArrayList<>();
  private final PartitionCursor cursor =
      new PartitionCursor(0, START, SeenEvents.of(List.of()), origin -> true);
  private IngestRules rules = IngestRules.NONE;

  private final TopicCursor.Listener listener =
      new TopicCursor.Listener() {
        @Override
        public void record(PartitionCursor at, KafkaRecord record) throws IOException {
          heard.add("record at " + at.position().offset());
          at.read(record, rules, batch);
        }

        @Override
        public void jumped(PartitionCursor at, Discontinuity jump) {
          heard.add("jumped to " + at.position().offset());
        }

        @Override
        public void confirmed(PartitionCursor at) {
          heard.add("confirmed " + at.position().offset());
        }
      };

  @BeforeEach
  void start() {
    topic.add(cursor);
  }

  @Test
  void aCursorMovesPastRecordsAndEmptyOffsetsAndDropsResends() throws IOException {
    deliver(0, numbered(7));
    deliver(1, numbered(7));
    assertThat(cursor.position()).isEqualTo(new PartitionPosition("topic", 2, 1_001, 3, 0));
    poll(kafka -> kafka.reached(0, cursor.position().movedTo(5)));

    assertThat(batch.size()).isOne();
    assertThat(heard).containsExactly("record at 0", "record at 1", "confirmed 5");
  }

  @Test
  void anUndecodableRecordIsPassedOverAndReportedToTheSaver() throws IOException {
    deliver(0, "junk".getBytes(UTF_8));
    assertThat(cursor.position().offset()).isOne();

    List<Long> setAside = new ArrayList<>();
    topic.add(
        new PartitionCursor(
            0,
            START,
            SeenEvents.of(List.of()),
            origin -> true,
            RemovalListener.IGNORED,
            (record, failure) -> setAside.add(record.offset())));
    deliver(0, "junk".getBytes(UTF_8));
    deliver(1, numbered(7));

    assertThat(setAside).containsExactly(0L);
    assertThat(batch.size()).isOne();
    assertThat(topic.get(0).position().offset()).isEqualTo(2);
  }

  @Test
  void afterAJumpAnOffsetNamesANewEventButAResendIsStillKnown() throws IOException {
    deliver(0, WITHOUT_SOURCE.getBytes(UTF_8));
    deliver(1, numbered(7));
    PartitionPosition back = new PartitionPosition("topic", 0, 1_001, 3, 1);

    poll(
        kafka ->
            kafka.jumped(
                0, new Discontinuity(Discontinuity.Cause.RECREATED, cursor.position(), back)));
    deliver(0, WITHOUT_SOURCE.getBytes(UTF_8));
    deliver(1, numbered(7));

    assertThat(heard).contains("jumped to 0");
    assertThat(batch.size()).isEqualTo(3);
    assertThat(batch.eventId(2)).isNotEqualTo(batch.eventId(0));
  }

  @Test
  void aRecordThatCannotBeDecoratedIsFetchedAgain() throws IOException {
    deliver(0, numbered(7));
    rules = new IngestRules(rules.retention(), withoutItsKey());

    assertThatThrownBy(() -> deliver(1, numbered(8))).hasMessageContaining("no key");
    topic.resume();
    assertThat(reader.started).containsExactly(entry(0, cursor.position()));
    assertThat(cursor.position().offset()).isOne();

    rules = IngestRules.NONE;
    deliver(1, numbered(8));
    assertThat(batch.size()).isEqualTo(2);
  }

  @Test
  void aPausedPartitionKeepsItsCursorAndARemovedOneDoesNot() {
    topic.add(new PartitionCursor(1, START, cursor.seen(), origin -> true));
    topic.pause(0);
    topic.remove(1);
    assertThat(reader.started).isEmpty();

    topic.resume();

    assertThat(reader.started).containsOnlyKeys(0);
    assertThat(topic.partitions()).containsExactly(entry(0, cursor));
  }

  @Test
  void aZnodeLacksOnlyTheSourcesThatAreTooOldToResend() throws IOException {
    Retention retention = Retention.ofDays(1);
    deliver(0, numbered(7));

    assertThat(SeenEvents.latestOf(Stream.of(cursor.seen()), retention, 2_000)).hasSize(1);
    deliver(1, numbered(7));
    assertThat(batch.size()).isOne();

    assertThat(
            SeenEvents.latestOf(
                Stream.of(cursor.seen()), retention, Duration.ofDays(365).toMillis()))
        .isEmpty();
  }

  private void deliver(long offset, byte[] value) throws IOException {
    poll(
        kafka ->
            kafka.record(new KafkaRecord(0, offset, 1_000 + offset, ByteBuffer.wrap(value), 3)));
  }

  private void poll(Script script) throws IOException {
    reader.next = script;
    topic.poll(Duration.ZERO, listener);
  }

  private static byte[] numbered(long number) {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("n/a/p")));
    encoder.begin(number, 1_000_000, Level.INFO, "").message("m").end();
    return encoder.finish();
  }

  private static ChainHistory withoutItsKey() {
    return new ChainHistory(
        List.of(new Chain(0, "key", List.of(), List.of())),
        new Chain.Resources() {
          @Override
          public Digests digests(String key) throws IOException {
            throw new IOException("no key");
          }

          @Override
          public ClassLoader plugins(List<String> jars) {
            return getClass().getClassLoader();
          }
        });
  }

  /** What Kafka gives in one poll. */
  private interface Script {
    void play(TopicReader.Listener listener) throws IOException;
  }

  private static final class ScriptedReader implements TopicReader {
    final Map<Integer, PartitionPosition> started = new HashMap<>();
    Script next = listener -> {};

    @Override
    public void start(int partition, PartitionPosition position) {
      started.put(partition, position);
    }

    @Override
    public void stop(int partition) {
      started.remove(partition);
    }

    @Override
    public void poll(Duration timeout, Listener listener) throws IOException {
      next.play(listener);
    }

    @Override
    public TopicState check(Listener listener) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
  }
}
