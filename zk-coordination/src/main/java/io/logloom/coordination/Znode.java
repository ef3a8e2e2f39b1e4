package io.logloom.coordination;

import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.KeeperException;

/** A znode with one document, which is {@code initial} until it is first written. */
public record Znode<T extends Record>(Coordination coordination, String path, T initial) {
  public T read() throws IOException {
    return coordination.read(path, type()).orElse(initial);
  }

  /** Others may be changing it too, so the change may be applied more than once. */
  public void update(UnaryOperator<T> change) throws IOException {
    while (true) {
      Optional<Coordination.Versioned<T>> stored = coordination.readVersioned(path, type());
      T before = stored.flatMap(Coordination.Versioned::value).orElse(initial);
      byte[] next = Coordination.encode(change.apply(before));
      try {
        // Idempotent, because a retry after a lost connection may meet its own first attempt.
        coordination.call(
            zk ->
                stored.isPresent()
                    ? zk.setData()
                        .idempotent()
                        .withVersion(stored.get().version())
                        .forPath(path, next)
                    : zk.create().idempotent().creatingParentsIfNeeded().forPath(path, next));
        return;
      } catch (IOException e) {
        if (!(e.getCause() instanceof KeeperException.BadVersionException
            || e.getCause() instanceof KeeperException.NodeExistsException)) {
          throw e;
        }
      }
    }
  }

  @SuppressWarnings("unchecked") // A record has no subclasses.
  private Class<T> type() {
    return (Class<T>) initial.getClass();
  }
}
