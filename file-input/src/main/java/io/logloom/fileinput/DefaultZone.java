package io.logloom.fileinput;

import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The zone of times that name none. If nobody gave it, it says so when it is first needed. */
public final class DefaultZone implements Supplier<ZoneId> {
  private final ZoneId zone;
  private boolean mustWarn;
  private Consumer<String> listener = message -> {};

  /** Null stands for this machine's. */
  DefaultZone(@Nullable ZoneId given) {
    zone = given != null ? given : ZoneId.systemDefault();
    mustWarn = given == null;
  }

  /** Sets who is told. */
  public void onGuess(Consumer<String> messages) {
    listener = messages;
  }

  @Override
  public ZoneId get() {
    if (mustWarn) {
      mustWarn = false;
      listener.accept(
          "Times without a zone are read as %s, this machine's; --timezone sets another"
              .formatted(zone.getId()));
    }
    return zone;
  }
}
