package io.logloom.search.plan;

import java.io.IOException;

/** Receives a read's progress. It can end the read by throwing. */
public interface ReadListener {
  /** Says what the answer is missing. */
  void notice(String text) throws IOException;

  /** Says that events are lost for good, unlike those that only this read could not get. */
  default void gap(String text) throws IOException {
    notice(text);
  }

  /** Says what a follower has to wait for. If the wait outlasts the read, a notice follows. */
  default void delay(String text) throws IOException {
    notice(text);
  }

  /** Nothing more is coming right now: the time to flush, and to see if anyone still listens. */
  default void idle() throws IOException {}
}
