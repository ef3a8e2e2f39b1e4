package io.logloom.runnables.saver;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.MemberReports;
import io.logloom.store.storage.Storage;
import io.logloom.store.storage.StorageActivity;
import io.logloom.store.testing.InterruptedStorage;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  private final Storage disk = new TestPartition().storage;
  private final AtomicLong nanos = new AtomicLong();
  private final StorageActivity activity = new StorageActivity(nanos::get);
  private final List<MemberReports.Report> reports = new ArrayList<>();
  private final Heartbeat heartbeat = new Heartbeat(activity, reports::add);

  @Test
  void aLongRoundBeatsForAsLongAsItsOwnThreadUsesTheStore() throws Exception {
    Storage storage = activity.watch(disk);
    heartbeat.update(7, List.of("a problem"));
    heartbeat.beat();
    storage.list("");
    heartbeat.beat();

    FutureTask<?> pipeline = new FutureTask<>(() -> storage.list(""));
    new Thread(pipeline).start();
    pipeline.get();
    heartbeat.beat();

    assertThat(reports)
        .containsExactly(
            new MemberReports.Report(1, 7, List.of("a problem")),
            new MemberReports.Report(2, 7, List.of("a problem")));
  }

  @Test
  void aWaitForTheStoreBeatsAndIsShownUntilItIsEndless() throws IOException {
    InterruptedStorage.Fault wait =
        () -> {
          for (Duration time :
              List.of(Duration.ZERO, Heartbeat.LONG_WAIT, Heartbeat.ENDLESS_WAIT)) {
            nanos.set(time.toNanos());
            heartbeat.beat();
          }
        };

    activity.watch(new InterruptedStorage(disk, wait)).delete("file");

    assertThat(reports)
        .extracting(MemberReports.Report::problems)
        .containsExactly(List.of(), List.of("Has waited 15 s for the store"));
  }
}
