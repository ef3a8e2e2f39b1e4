package io.logloom.coordination;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;

/**
 * The ids of the gaps that an operator has acknowledged. They are not in the manifests, which only
 * a saver may change.
 */
public final class AcknowledgedGaps {
  private record Stored(Set<String> ids) {}

  /** Is applied again if another master has changed the ids meanwhile. */
  public interface Change {
    Set<String> apply(Set<String> ids) throws IOException;
  }

  private final Znode<Stored> znode;

  public AcknowledgedGaps(Coordination coordination) {
    this.znode = new Znode<>(coordination, "/acknowledged-gaps", new Stored(Set.of()));
  }

  public Set<String> current() throws IOException {
    znode.coordination().catchUp();
    return znode.read().ids();
  }

  public void update(Change change) throws IOException {
    try {
      znode.update(
          stored -> {
            try {
              return new Stored(new TreeSet<>(change.apply(stored.ids())));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
    } catch (UncheckedIOException e) {
      throw new IOException(Throwables.getRootCause(e).getMessage(), e);
    }
  }
}
