package io.logloom.coordination;

import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** The rules and deletions that people have asked for, which readers and savers all apply. */
public final class RetentionRules {
  private static final String PATH = "/retention";

  /** Far inside a znode's limit of a megabyte. */
  private static final int MAX_ENTRIES = 1_000;

  /** By then Kafka has let go of the events, and every saver has long since purged its files. */
  private static final Duration DELETION_LIFETIME = Duration.ofDays(90);

  private record Stored(List<Retention.Rule> rules, List<Retention.Deletion> deletions) {}

  private static final Stored NONE = new Stored(List.of(), List.of());

  private final Coordination coordination;
  private final int days;

  public RetentionRules(Coordination coordination, Settings settings) {
    this.coordination = coordination;
    this.days = settings.get(StoreSettings.RETENTION_DAYS);
  }

  public Retention current() throws IOException {
    Stored stored =
        coordination.read(PATH, Stored.class).map(Coordination.Versioned::value).orElse(NONE);
    return new Retention(days, stored.rules(), stored.deletions());
  }

  /** Sets how long a scope's events are kept, or with no days, removes its rule. */
  public void set(Scope scope, OptionalInt keptDays) throws IOException {
    update(
        stored -> {
          List<Retention.Rule> rules = new ArrayList<>(stored.rules());
          rules.removeIf(rule -> rule.scope().equals(scope));
          keptDays.ifPresent(kept -> rules.add(new Retention.Rule(scope, kept)));
          return new Stored(rules, stored.deletions());
        });
  }

  public void delete(Retention.Deletion deletion) throws IOException {
    update(
        stored -> {
          List<Retention.Deletion> deletions = new ArrayList<>(stored.deletions());
          deletions.removeIf(
              earlier ->
                  (earlier.scope().equals(deletion.scope())
                          && earlier.before() <= deletion.before())
                      || earlier.before() < deletion.before() - DELETION_LIFETIME.toMillis());
          deletions.add(deletion);
          return new Stored(stored.rules(), deletions);
        });
  }

  private void update(UnaryOperator<Stored> change) throws IOException {
    coordination.update(
        PATH,
        NONE,
        Stored.class,
        stored -> {
          Stored next = change.apply(stored);
          if (Math.max(next.rules().size(), next.deletions().size()) > MAX_ENTRIES) {
            throw new IllegalArgumentException(
                "There can be at most "
                    + MAX_ENTRIES
                    + " retention rules, and as many recent deletions; name a namespace or an application rather than its parts");
          }
          return next;
        });
  }
}
