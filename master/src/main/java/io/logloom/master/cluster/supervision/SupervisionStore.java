package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** The znodes of a role: what is desired, and what the leading master last found. */
final class SupervisionStore {
  private static final String FINDINGS = "/supervision";

  private record Findings(List<String> problems) {}

  private final Coordination coordination;
  private final Znode<DesiredState> desired;

  SupervisionStore(Settings settings, Coordination coordination) {
    this.coordination = coordination;
    int instances = settings.get(coordination.role().instances);
    this.desired = new Znode<>(coordination, "/desired", DesiredState.initially(instances));
  }

  DesiredState desired() throws IOException {
    return desired.read();
  }

  /** Writes only if something changes. The change may be applied more than once. */
  DesiredState change(UnaryOperator<DesiredState> change) throws IOException {
    DesiredState before = desired();
    if (change.apply(before).equals(before)) {
      return before;
    }
    desired.update(change);
    return desired();
  }

  /** What the leader's last step found that an admin should know. */
  List<String> problems() throws IOException {
    return coordination.read(FINDINGS, Findings.class).map(Findings::problems).orElse(List.of());
  }

  /** Writes only if they have changed. */
  void publish(List<String> problems) throws IOException {
    if (!problems.equals(problems())) {
      coordination.write(FINDINGS, new Findings(problems));
    }
  }
}
