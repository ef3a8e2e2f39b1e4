package io.logloom.runnables.saver;

import io.logloom.core.intake.IntakeRules;
import java.io.IOException;

/** What decides how records become events, and can change while some are buffered. */
record Conditions(String topicId, IntakeRules rules) {
  /** Finds out the conditions as they are now. */
  interface Source {
    Conditions current() throws IOException;
  }
}
