package io.logloom.master.cluster.supervision;

import io.logloom.client.api.ClusterApi.Container;
import io.logloom.client.api.Status;
import java.io.IOException;
import java.util.List;

/** A service as the monitor API shows and changes it. */
public interface ManagedService {
  /** CDAP's type for the containers of a service. */
  String CONTAINER_TYPE = "system_service";

  /** Says why a service was not scaled or restarted. The message is for the user. */
  final class Refusal extends RuntimeException {
    private final boolean temporary;

    Refusal(String message) {
      this(message, false);
    }

    Refusal(String message, boolean temporary) {
      super(message);
      this.temporary = temporary;
    }

    /** Whether the same request may work later. */
    public boolean isTemporary() {
      return temporary;
    }
  }

  /** How many instances there may be, should be, and are. */
  record Size(int min, int max, int requested, int provisioned) {}

  String name();

  String description();

  /** Always answers, and is cheap enough to be asked every few seconds. */
  Status.Health health();

  Size size() throws IOException;

  List<Container> instances() throws IOException;

  /** With {@code wait}, returns once that many run. */
  void scale(long count, boolean wait) throws IOException, InterruptedException;

  /** Returns once these instances are back. */
  void restart(List<Integer> instances) throws IOException, InterruptedException;
}
