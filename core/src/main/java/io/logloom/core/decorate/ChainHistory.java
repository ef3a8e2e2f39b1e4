package io.logloom.core.decorate;

import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The chains that have been in force, oldest first. Safe for many threads. */
public final class ChainHistory {
  /** The field that lists the kinds of secret that were redacted from an event. */
  public static final String REDACTED_FIELD = "logloom.redacted";

  /** For a reader that only counts events, and shows none. */
  public static final ChainHistory NONE = new ChainHistory();

  private final List<Chain> chains;
  private final Chain.@Nullable Resources resources;
  private final Map<Chain, ChainRunner> running =
      Collections.synchronizedMap(new IdentityHashMap<>());

  /** The first chain also applies to all that was received before it. */
  public ChainHistory(List<Chain> chains, Chain.Resources resources) {
    this.chains = List.copyOf(chains);
    this.resources = resources;
  }

  private ChainHistory() {
    this.chains = List.of();
    this.resources = null;
  }

  public Chain latest() {
    return chains.get(chains.size() - 1);
  }

  /** The runner of the chain for events that were received at this time. */
  public ChainRunner at(long received) throws IOException {
    if (resources == null) {
      return ChainRunner.EMPTY;
    }
    int index = chains.size() - 1;
    while (index > 0 && chains.get(index).from() > received) {
      index--;
    }
    ChainRunner chain = running.get(chains.get(index));
    if (chain == null) {
      chain = ChainRunner.of(chains.get(index), resources);
      running.put(chains.get(index), chain);
    }
    return chain;
  }
}
