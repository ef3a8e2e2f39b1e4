package io.logloom.runnables.saver;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.coordination.MemberReports;
import io.logloom.store.storage.StorageActivity;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Publishes a saver's reports from its own thread, since one round of the saver's loop can take
 * minutes. It stops only while the loop is stuck on something other than the store, so that the
 * master then replaces the saver.
 */
final class Heartbeat implements AutoCloseable {
  /** A wait that an admin should hear of. */
  static final Duration LONG_WAIT = Duration.ofSeconds(15);

  /** By then all of the timeouts of HDFS's client have run out. */
  static final Duration ENDLESS_WAIT = Duration.ofMinutes(15);

  /** Where reports go. */
  interface Publisher {
    void publish(MemberReports.Report report) throws IOException;
  }

  private record Round(long number, long bufferedBytes, List<String> problems) {}

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("saver-heartbeat").setDaemon(true).build());
  private final SaverFailures ownFailures = new SaverFailures(Ticker.systemTicker());
  private final StorageActivity storage;
  private final Publisher publisher;
  private volatile Round latest = new Round(0, 0, List.of());
  private long rounds;
  private long progress;
  private long beat;

  Heartbeat(StorageActivity storage, Publisher publisher) {
    this.storage = storage;
    this.publisher = publisher;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
  void start() {
    thread.scheduleWithFixedDelay(
        () -> ownFailures.attempt("Reporting to ZooKeeper", this::beat),
        0,
        MemberReports.INTERVAL.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  /** For the loop to call each time that it comes round. */
  void update(long bufferedBytes, List<String> problems) {
    latest = new Round(++rounds, bufferedBytes, problems);
  }

  void beat() throws IOException {
    Optional<Duration> waiting = storage.waiting();
    Round round = latest;
    long earlier = progress;
    progress = round.number() + storage.finished();
    if (progress > earlier
        || waiting.filter(time -> time.compareTo(ENDLESS_WAIT) < 0).isPresent()) {
      List<String> problems = new ArrayList<>(round.problems());
      waiting
          .filter(time -> time.compareTo(LONG_WAIT) >= 0)
          .ifPresent(time -> problems.add("Has waited " + time.toSeconds() + " s for the store"));
      publisher.publish(new MemberReports.Report(++beat, round.bufferedBytes(), problems));
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
