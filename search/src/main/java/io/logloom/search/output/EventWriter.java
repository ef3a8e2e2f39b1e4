package io.logloom.search.output;

import io.logloom.client.api.Hint;
import io.logloom.search.scan.EventSink;
import java.io.Flushable;
import java.io.IOException;

/** Writes a read to a client, in one of the formats. Flush it when the read has ended. */
public interface EventWriter extends EventSink, Flushable {
  /** Only for a client that has asked for hints, since others would take one for an event. */
  void hint(Hint hint) throws IOException;
}
