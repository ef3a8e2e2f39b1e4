package io.logloom.client.print;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a layout sees of an event: a row of a batch in the master, a JSON line in a command. */
public interface PrintableEvent {
  /** In the order of the CSV columns. */
  enum Member {
    TIMESTAMP,
    LEVEL,
    NAMESPACE,
    APPLICATION,
    PROGRAM,
    HOST,
    LOGGER,
    THREAD,
    MESSAGE,
    THROWABLE,
    RUN,
    INSTANCE,
    CONTAINER,
    YARN_APPLICATION,
    FILE,
    RECEIVED,
    ID;

    /** Its name in JSON and in the CSV heading. */
    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Null if the event lacks it. */
  @Nullable String get(Member member);

  /** The event's own fields, in their order. */
  Map<String, String> fields();
}
