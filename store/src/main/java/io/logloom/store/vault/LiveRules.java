package io.logloom.store.vault;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.coordination.Watched;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Finds out the rules as they are now, for everything that reads the topic. Safe for many threads.
 */
public record LiveRules(RetentionRules retention, ChainStore chains) {
  public LiveRules(
      Settings settings, Configuration hadoop, Coordination coordination, Vault vault) {
    this(
        new RetentionRules(coordination, settings),
        new ChainStore(vault, coordination, settings, hadoop));
  }

  public IngestRules current() throws IOException {
    return new IngestRules(retention.current(), chains.current());
  }

  /** The same, kept until they change. */
  public Watched<IngestRules> watched(Coordination coordination) {
    return Watched.of(coordination, List.of(RetentionRules.PATH, ChainStore.PATH), this::current);
  }
}
