package io.logloom.fileinput.send;

import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.QuotaLevel;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The quotas as the master last gave them. While it does not answer, nothing is dropped. */
public final class RemoteQuotas {
  private static final Duration PERIOD = Duration.ofSeconds(3);

  private final MasterClient master;
  private volatile Map<String, String> levels = Map.of();
  private final QuotaFilter filter =
      new QuotaFilter(namespace -> QuotaLevel.named(levels.get(namespace)), System::nanoTime);

  public RemoteQuotas(MasterClient master) {
    this.master = master;
  }

  public QuotaFilter filter() {
    return filter;
  }

  public void refresh() {
    try {
      levels = master.get("/v3/quotas/current", new Query()).textMap();
    } catch (LogloomException e) {
      levels = Map.of();
    }
  }

  /** Refreshes now, and then in the background for as long as the process lives. */
  public void follow() {
    refresh();
    CompletableFuture.delayedExecutor(PERIOD.toMillis(), TimeUnit.MILLISECONDS)
        .execute(this::follow);
  }
}
