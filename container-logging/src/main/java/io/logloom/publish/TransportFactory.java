package io.logloom.publish;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;

/** Opens the transport that the settings choose, and asks the master for what they leave open. */
final class TransportFactory implements Transport.Factory {
  private Map<String, String> lastAnswer = Collections.emptyMap();

  @Override
  public Transport open(PublisherSettings given) throws IOException {
    PublisherSettings settings = given.needsMaster() ? given.completedBy(ask(given)) : given;
    return settings.usesCollectors()
        ? new CollectorTransport(settings.withLiveCollectors())
        : PrivateLibraries.openKafka(settings);
  }

  /** Asks each time, since collectors move. While the master is away, its last answer holds. */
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
