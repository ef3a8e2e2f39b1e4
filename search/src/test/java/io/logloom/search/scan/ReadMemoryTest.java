package io.logloom.search.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import com.google.common.testing.FakeTicker;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.TimeLimit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Reads whose clients have stopped taking events, beside reads that go on. */
@Timeout(60)
class ReadMemoryTest {
  private static final int SPLITS = 12;
  private static final int ROWS = 200;
  private static final long START = 1_800_000_000_000L;
  private static final byte[] TEXT = "x".repeat(200).getBytes(UTF_8);
  private static final Origin ORIGIN =
      new Origin(StreamId.parse("n/a/p"), 1, "", "", "", "", "", "");

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Void> resumed = new CompletableFuture<>();

  private final FakeTicker ticker = new FakeTicker();

  @AfterEach
  void stop() {
    resumed.complete(null);
    threads.shutdown();
  }

  @Test
  void stalledReadsStayWithinTheLimitAndThenGoOnWithEveryEvent() throws Exception {
    // A read that holds so little would never spill for its own sake.
    long limit = 33 * SPLITS * split(0, true).allocatedBytes();
    ReadMemory memory = new ReadMemory(limit, 0, Ticker.systemTicker());
    List<Future<List<Long>>> reads = new ArrayList<>();

    for (int read = 0; read < 40; read++) {
      reads.add(stallAfter(1, memory, true));
    }

    assertThat(memory.usedBytes()).isBetween(limit / 2, limit);
    resumed.complete(null);
    for (Future<List<Long>> read : reads) {
      assertThat(read.get()).isEqualTo(allNumbers());
    }
    assertThat(memory.usedBytes()).isZero();
  }

  @Test
  void readsThatSpillEachOtherLoseNothing() throws Exception {
    ReadMemory memory = new ReadMemory(split(0, true).allocatedBytes() * SPLITS, 2, ticker);
    resumed.complete(null);
    List<Future<List<Long>>> reads =
        IntStream.range(0, 8)
            .mapToObj(read -> threads.submit(() -> read(memory, true, 0, () -> {})))
            .toList();

    for (Future<List<Long>> read : reads) {
      assertThat(read.get()).isEqualTo(allNumbers());
    }
    assertThat(memory.usedBytes()).isZero();
  }

  @Test
  void aStalledReadLosesItsLookAhead() throws Exception {
    ReadMemory memory = new ReadMemory(Long.MAX_VALUE, 1, ticker);
    Future<List<Long>> stalled = stallAfter(3 * ROWS + 1, memory, false);

    assertThat(memory.takeLookAhead()).isFalse();

    ticker.advance(Duration.ofSeconds(1));
    assertThat(read(memory, false, 0, () -> {})).hasSize(SPLITS * ROWS);

    assertThat(memory.takeLookAhead()).isTrue();

    resumed.complete(null);
    assertThat(stalled.get()).isEqualTo(allNumbers());
  }

  private Future<List<Long>> stallAfter(int events, ReadMemory memory, boolean interleaved) {
    CompletableFuture<Void> stalled = new CompletableFuture<>();
    Runnable stall =
        () -> {
          stalled.complete(null);
          resumed.join();
        };
    Future<List<Long>> read = threads.submit(() -> read(memory, interleaved, events, stall));
    stalled.join();
    return read;
  }

  private static List<Long> read(ReadMemory memory, boolean interleaved, int events, Runnable then)
      throws IOException {
    List<Long> numbers = new ArrayList<>();
    try (EventMerger merger = new EventMerger(Order.OLDEST_FIRST, memory)) {
      for (int index = 0; index < SPLITS; index++) {
        EventBatch split = split(index, interleaved);
        merger
            .splits()
            .add(
                EventId.before(interleaved ? START : split.time.get(0)),
                () -> () -> merger.add(split, IntStream.range(0, ROWS).toArray()));
      }
      merger.drainTo(
          new EventSink() {
            @Override
            public boolean event(EventBatch batch, int row) {
              if (numbers.size() + 1 == events) {
                then.run();
              }
              return numbers.add(batch.number.get(row));
            }

            @Override
            public void notice(String text) {
              throw new AssertionError(text);
            }
          },
          TimeLimit.NONE);
    }
    return numbers;
  }

  private static List<Long> allNumbers() {
    return LongStream.range(0, SPLITS * ROWS).boxed().toList();
  }

  private static EventBatch split(int index, boolean interleaved) {
    EventBatch batch = new EventBatch();
    for (int row = 0; row < ROWS; row++) {
      int number = interleaved ? row * SPLITS + index : index * ROWS + row;
      batch.time.add(START + number);
      batch.received.add(START + number);
      batch.number.add(number);
      batch.origin.add(batch.idOf(ORIGIN));
      batch.level.add(0);
      batch.logger.add(TextDictionary.NONE);
      batch.thread.add(TextDictionary.NONE);
      batch.message.add(TEXT, 0, TEXT.length);
      batch.throwable.add(TEXT, 0, 0);
      batch.fieldEnd.add(0);
    }
    return batch;
  }
}
