package io.logloom.client.print;

import java.util.Optional;

/** Lays events out as lines, each with its line break. For one thread. */
public interface EventLayout {
  /** Empty for JSON, which the master writes and a command passes on. */
  static Optional<EventLayout> of(EventFormat format) {
    return switch (format) {
      case TEXT -> Optional.of(new TextLayout(true));
      case CSV -> Optional.of(new CsvLayout());
      case JSON -> Optional.empty();
    };
  }

  /** For a container's file, whose path says where its events come from. */
  static EventLayout ofFile() {
    return new TextLayout(false);
  }

  default String heading() {
    return "";
  }

  String line(PrintableEvent event);

  /** Says among the events what the answer is missing. */
  String notice(String text);
}
