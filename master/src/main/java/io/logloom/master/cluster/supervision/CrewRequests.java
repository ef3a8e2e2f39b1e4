package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** The znode that holds what is {@link Desired}. */
final class CrewRequests {
  private static final String PATH = "/desired";

  private final Coordination coordination;
  private final Desired initial;

  CrewRequests(Settings settings, Coordination coordination) {
    this.coordination = coordination;
    this.initial = Desired.initially(settings.get(coordination.role().instances));
  }

  Desired current() throws IOException {
    return coordination.read(PATH, Desired.class).orElse(initial);
  }

  /** Writes only if something changes. The change may be applied more than once. */
  Desired change(UnaryOperator<Desired> change) throws IOException {
    Desired before = current();
    if (change.apply(before).equals(before)) {
      return before;
    }
    coordination.update(PATH, initial, Desired.class, change);
    return current();
  }
}
