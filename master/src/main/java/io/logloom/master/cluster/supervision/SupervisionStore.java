package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** The znode that holds the {@link DesiredState}. */
final class SupervisionStore {
  private static final String PATH = "/desired";

  private final Coordination coordination;
  private final DesiredState initial;

  SupervisionStore(Settings settings, Coordination coordination) {
    this.coordination = coordination;
    this.initial = DesiredState.initially(settings.get(coordination.role().instances));
  }

  DesiredState current() throws IOException {
    return coordination.read(PATH, DesiredState.class).orElse(initial);
  }

  /** Writes only if something changes. The change may be applied more than once. */
  DesiredState change(UnaryOperator<DesiredState> change) throws IOException {
    DesiredState before = current();
    if (change.apply(before).equals(before)) {
      return before;
    }
    coordination.update(PATH, initial, DesiredState.class, change);
    return current();
  }
}
