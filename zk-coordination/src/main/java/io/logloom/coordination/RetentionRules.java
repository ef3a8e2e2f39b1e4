package io.logloom.coordination;

import io.logloom.core.event.Retention;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rules and deletions that people have asked for, which readers and savers all apply. */
public final class RetentionRules {
  public static final String PATH = "/retention";

  private record Stored(List<Retention.Rule> rules, List<Retention.Deletion> deletions) {}

  private final Znode<Stored> znode;
  private final int days;

  public RetentionRules(Coordination coordination, Settings settings) {
    this.znode = new Znode<>(coordination, PATH, new Stored(List.of(), List.of()));
    this.days = settings.get(StoreSettings.RETENTION_DAYS);
  }

  public Retention current() throws IOException {
    return withDefault(znode.read());
  }

  public void update(UnaryOperator<Retention> change) throws IOException {
    znode.update(
        stored -> {
          Retention next = change.apply(withDefault(stored));
          return new Stored(next.rules(), next.deletions());
        });
  }

  private Retention withDefault(Stored stored) {
    return new Retention(days, stored.rules(), stored.deletions());
  }
}
