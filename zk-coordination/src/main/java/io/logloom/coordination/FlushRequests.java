package io.logloom.coordination;

import io.logloom.core.kafka.TopicState;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;

/** Asks the savers to seal everything up to some offsets. The manifests show when they have. */
public final class FlushRequests {
  private static final String PATH = "/flushes";

  private final Coordination coordination;

  public FlushRequests(Coordination coordination) {
    this.coordination = coordination;
  }

  /** The request stands until the result is closed, or this session ends. */
  public Closeable request(TopicState upTo) throws IOException {
    return coordination.keep(PATH + "/" + UUID.randomUUID(), upTo);
  }

  public List<TopicState> pending() throws IOException {
    return List.copyOf(coordination.readChildren(PATH, TopicState.class).values());
  }
}
