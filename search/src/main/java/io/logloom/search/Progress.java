package io.logloom.search;

import java.io.IOException;

/** Hears how a read is going. It ends the read by throwing. */
public interface Progress {
  /** Says what the answer is missing. */
  void notice(String text) throws IOException;

  /** Nothing more is coming right now: the time to flush, and to see if anyone still listens. */
  default void idle() throws IOException {}
}
