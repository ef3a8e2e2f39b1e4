package io.logloom.publish;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;

/** Opens the configured transport. It asks the master for addresses that are not configured. */
final class TransportFactory implements Transport.Factory {
  private Map<String, String> lastAnswer = Collections.emptyMap();

  @Override
  public Transport open(PublisherSettings given) throws IOException {
    PublisherSettings settings = given.needsMaster() ? given.completedBy(ask(given)) : given;
    return settings.usesCollectors()
        ? new CollectorTransport(settings.withLiveCollectors())
        : PrivateLibraries.openKafka(settings);
  }

  /** Asks each time, since collectors move. While the master is down, its last answer is used. */
  private Map<String, String> ask(PublisherSettings settings) throws IOException {
    try {
      lastAnswer = new MasterRequests(settings).get("/v3/publisher");
    } catch (IOException e) {
      if (lastAnswer.isEmpty()) {
        throw e;
      }
    }
    return lastAnswer;
  }
}
