package io.logloom.fileinput.send;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Joining the records of small files. */
class RecordSenderTest {
  @Test
  void smallRecordsAreJoinedForEachStreamAndPartition() {
    MemoryCluster cluster = new MemoryCluster();
    AtomicInteger records = new AtomicInteger();
    cluster.arrives = () -> records.incrementAndGet() > 0;
    RecordSender sender = cluster.sender();

    for (int file = 1; file <= 100; file++) {
      StreamId stream = new StreamId("default", "yarn", file % 2 == 0 ? "stdout" : "stderr");
      RecordEncoder encoder = new RecordEncoder(new Source(file, stream));
      encoder.begin(0, 1, Level.INFO, "").message(Integer.toString(file)).end();
      sender.send(stream, file % 3, encoder.finish());
    }
    sender.awaitAll();

    assertThat(records).hasValue(2 * 3);
    assertThat(cluster.messages())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 100).mapToObj(Integer::toString).toList());
  }
}
