package io.logloom.coordination;

import io.logloom.record.QuotaLevel;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The namespaces' daily quotas, and what each namespace still takes. Safe for many threads. */
public final class Quotas {
  public static final String PATH = "/quotas";

  /** With the longest names, they still fit into a znode. */
  private static final int MAX_QUOTAS = 4_000;

  /**
   * One namespace's quota.
   *
   * @param until when {@code takes} ends, so that a namespace starts its next day afresh even if no
   *     master runs
   */
  public record Quota(long bytes, QuotaLevel takes, long until) {}

  /** All quotas, by namespace. */
  public record Table(Map<String, Quota> namespaces) {
    public static final Table EMPTY = new Table(Map.of());

    public QuotaLevel levelOf(String namespace, long now) {
      Quota quota = namespaces.get(namespace);
      return quota == null || now >= quota.until() ? QuotaLevel.ALL : quota.takes();
    }

    /** A JVM's log levels, with the namespace's {@link QuotaLevel} unless that drops nothing. */
    public Map<String, String> addTo(Map<String, String> levels, String namespace, long now) {
      Map<String, String> all = new TreeMap<>(levels);
      all.put(QuotaLevel.KEY, levelOf(namespace, now).name());
      all.remove(QuotaLevel.KEY, QuotaLevel.ALL.name());
      return all;
    }

    /** A changed quota drops nothing until the namespace has been measured against it. */
    public Table with(String namespace, long bytes) {
      Map<String, Quota> next = new TreeMap<>(namespaces);
      next.put(namespace, new Quota(bytes, QuotaLevel.ALL, 0));
      if (next.size() > MAX_QUOTAS) {
        throw new IllegalArgumentException(
            "At most " + MAX_QUOTAS + " namespaces can have a quota");
      }
      return new Table(next);
    }

    public Table without(String namespace) {
      Map<String, Quota> next = new TreeMap<>(namespaces);
      next.remove(namespace);
      return new Table(next);
    }
  }

  private final Znode<Table> znode;
  private final ZooKeeperCache<Table> cache;

  public Quotas(Coordination coordination) {
    this.znode = new Znode<>(coordination, PATH, Table.EMPTY);
    this.cache = new ZooKeeperCache<>(coordination, Table.class);
  }

  public Table read() throws IOException {
    return znode.read();
  }

  /** As of a moment ago, for those who ask often. Quotas that cannot be read drop nothing. */
  public Table recent() {
    try {
      return cache.read(PATH, Optional.of(Table.EMPTY)).orElse(Table.EMPTY);
    } catch (IOException e) {
      return Table.EMPTY;
    }
  }

  public void update(UnaryOperator<Table> change) throws IOException {
    znode.update(change);
    cache.forget(PATH);
  }
}
