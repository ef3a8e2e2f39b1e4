package io.logloom.client.print;

import java.io.IOException;

/** Lays events out as lines, each with its line break. For one thread. */
interface EventLayout {
  default String heading() {
    return "";
  }

  String of(FlatEvent event) throws IOException;

  /** Says among the events what the answer is missing. */
  String ofNotice(String text);
}
