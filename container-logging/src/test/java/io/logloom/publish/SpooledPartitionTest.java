package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.input.LoggedEvent;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a JVM in one container sends what a JVM in another container left in the spool. */
class SpooledPartitionTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final FakeTransport transport = new FakeTransport();

  @TempDir Path directory;

  @Test
  void aBatchThatWasNeverSentGoesToThePartitionOfItsOwnContainer() {
    transport.down = true;
    try (Publisher first = start(3)) {
      first.publish(new LoggedEvent(0, Level.INFO, "test", "main", "left"));
    }
    // Version 0.1.0 leaves these names alone. It would choose the stream's partition.
    assertThat(spool().directory().toFile().list()).singleElement().asString().endsWith(".v2");

    transport.down = false;
    sendSpoolFromContainer(8);

    assertThat(transport.partitions()).containsExactly(2);
  }

  @Test
  void aBatchThatWasSentKeepsItsPartitionWhenPartitionsAreAdded() {
    transport.outcome = CompletableFuture::new;
    try (Publisher first = start(3)) {
      first.publish(new LoggedEvent(0, Level.INFO, "test", "main", "never acknowledged"));
      Awaitility.await().atMost(TIMEOUT).until(() -> !transport.partitions().isEmpty());
    }

    transport.partitionOfStream = 10;
    transport.outcome = () -> CompletableFuture.completedFuture(null);
    sendSpoolFromContainer(8);

    assertThat(transport.partitions()).containsExactly(2, 2);
  }

  /** A collector may have taken it without an answer, so that no partition was noted. */
  @Test
  void aContainersBatchOfVersion1GoesToItsStreamsPartition() throws IOException {
    Source source = inContainer(3);
    RecordEncoder encoder = new RecordEncoder(source);
    encoder.begin(0, 0, Level.INFO, "test").message("released").end();
    spool().write(new Batch(source.id(), source.stream(), "", 0, 1, encoder.finish()), 1 << 20);
    assertThat(spool().directory().toFile().list()).singleElement().asString().endsWith(".v1");

    sendSpoolFromContainer(8);

    assertThat(transport.partitions()).containsExactly(0);
  }

  private void sendSpoolFromContainer(int number) {
    try (Publisher later = start(number)) {
      assertThat(later.flush(TIMEOUT)).isTrue();
    }
  }

  private Publisher start(int container) {
    return new Publisher(
        settings(),
        inContainer(container),
        transport::open,
        SharedPublisher.markers(),
        Clock.systemUTC(),
        problem -> {});
  }

  private static Source inContainer(int number) {
    return new Source(number, StreamId.parse("a/b/c"))
        .with(Attributes.CONTAINER, "container_17_0004_01_00000" + number);
  }

  private Spool spool() {
    return new Spool(settings(), Clock.systemUTC());
  }

  private PublisherSettings settings() {
    return new PublisherSettings(
        Map.of("flush.timeout.ms", "0", "spool.dir", directory.toString()));
  }
}
