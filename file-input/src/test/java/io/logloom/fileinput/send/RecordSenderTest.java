package io.logloom.fileinput.send;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.publish.CollectorTransport;
import io.logloom.publish.PublisherSettings;
import io.logloom.record.Level;
import io.logloom.record.PartitionKey;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Joining the records of small files, and remembering a denied stream. */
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

  @Test
  void deniedStreamIsAskedForAgainAfterTenSeconds() throws IOException {
    AtomicInteger status = new AtomicInteger(403);
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().set("Logloom-Partition", "0");
          exchange.sendResponseHeaders(status.get(), -1);
          exchange.close();
        });
    collector.start();
    String url = "http://localhost:" + collector.getAddress().getPort();
    PublisherSettings settings = new PublisherSettings(Map.of(PublisherSettings.COLLECTORS, url));
    AtomicLong nanos = new AtomicLong();
    StreamId stream = StreamId.parse("a/b/c");
    try (RecordSender sender =
        new RecordSender(new CollectorTransport(settings), PartitionKey.PROGRAM, nanos::get)) {
      assertThat(sender.denialOf(stream)).hasValue("The token lacks the right write:a/b/c");

      status.set(200);
      nanos.set(Duration.ofSeconds(10).toNanos() - 1);
      assertThat(sender.denialOf(stream)).isPresent();

      nanos.incrementAndGet();
      assertThat(sender.denialOf(stream)).isEmpty();
    } finally {
      collector.stop(0);
    }
  }
}
