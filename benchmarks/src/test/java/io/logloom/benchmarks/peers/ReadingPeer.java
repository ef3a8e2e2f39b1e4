package io.logloom.benchmarks.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/**
 * A peer that is reading a topic.
 *
 * @param caughtUp whether it has dealt with all that the topic holds
 * @param events counts what it has stored, once it has caught up
 */
record ReadingPeer(PeerProcess process, Callable<Boolean> caughtUp, Callable<Long> events) {
  /** Starts a peer. */
  interface Starter {
    ReadingPeer start(Topic topic, Path store) throws IOException;
  }
}
