package io.logloom.runnables.saver;

import io.logloom.core.event.Retention;
import java.io.IOException;

/** What decides how records become events, and can change while some are buffered. */
record Conditions(String topicId, Retention retention) {
  /** Finds out the conditions as they are now. */
  interface Source {
    Conditions current() throws IOException;
  }
}
