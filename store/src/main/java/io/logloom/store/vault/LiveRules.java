package io.logloom.store.vault;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.intake.IntakeRules;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/**
 * Finds out the rules as they are now, for everything that reads the topic. Safe for many threads.
 */
public record LiveRules(RetentionRules retention, Chains chains) {
  public LiveRules(
      Settings settings, Configuration hadoop, Coordination coordination, Vault vault) {
    this(
        new RetentionRules(coordination, settings),
        new Chains(vault, coordination, settings, hadoop));
  }

  public IntakeRules current() throws IOException {
    return new IntakeRules(retention.current(), chains.current());
  }
}
