package io.logloom.fileinput;

import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The zone for times that have none. If the user gave no zone, its first use causes a warning. */
public final class DefaultZone implements Supplier<ZoneId> {
  private final ZoneId zone;
  private boolean mustWarn;
  private Consumer<String> listener = message -> {};

  /** Null means this machine's zone. */
  DefaultZone(@Nullable ZoneId given) {
    zone = given != null ? given : ZoneId.systemDefault();
    mustWarn = given == null;
  }

  /** Sets the receiver of the warning. */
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
