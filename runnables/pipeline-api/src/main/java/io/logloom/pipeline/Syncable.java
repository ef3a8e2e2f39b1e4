package io.logloom.pipeline;

import java.io.IOException;

/** An appender that can sync its events, so that they survive a crash. */
public interface Syncable {
  /**
   * Runs before each checkpoint, after {@link java.io.Flushable#flush}. Once it has returned, the
   * events so far may never be given again. If it throws, they all are.
   */
  void sync() throws IOException;
}
