package io.logloom.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.coordination.ZooKeeperCache;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/**
 * Records whether each namespace belongs to a team, or to the person of the same name. Its first
 * use decides, and only an admin can change that. Safe for many threads.
 */
public final class Namespaces {
  private static final String PATH = "/access/namespaces";

  /** Whose a namespace is. */
  public enum Kind {
    PERSON,
    TEAM
  }

  /** {@code reason} tells an admin how it came to be of this kind. */
  public record Entry(String namespace, Kind kind, String reason) {}

  private final Coordination coordination;
  private final ZooKeeperCache<Entry> stored;

  Namespaces(Coordination coordination) {
    this.coordination = coordination;
    this.stored = new ZooKeeperCache<>(coordination, Entry.class);
  }

  /** The namespace of a person whose name is a team's namespace. */
  static String spareOf(String user) {
    return StreamId.SPARE_PREFIX + user;
  }

  /** Nothing if it has not been decided. */
  public Optional<Kind> kindOf(String namespace) throws IOException {
    Optional<Kind> fixed = fixedKindOf(namespace);
    return fixed.isPresent()
        ? fixed
        : stored.read(pathOf(namespace), Optional.empty()).map(Entry::kind);
  }

  public List<Entry> all() throws IOException {
    return List.copyOf(coordination.readChildren(PATH, Entry.class).values());
  }

  /** Records the entry unless its namespace has been decided, and returns the kind that holds. */
  public Kind settle(Entry entry) throws IOException {
    if (kindOf(entry.namespace()).isEmpty()) {
      new Znode<>(coordination, pathOf(entry.namespace()), entry).update(first -> first);
    }
    return kindOf(entry.namespace()).orElseThrow();
  }

  public void overrule(Entry entry) throws IOException {
    if (fixedKindOf(entry.namespace()).isPresent()) {
      throw new IllegalArgumentException(
          "default and system are always teams', and a namespace that begins with @ a person's");
    }
    coordination.write(pathOf(entry.namespace()), entry);
    stored.forget(pathOf(entry.namespace()));
  }

  private static Optional<Kind> fixedKindOf(String namespace) {
    return StreamId.isShared(namespace)
        ? Optional.of(Kind.TEAM)
        : Optional.of(Kind.PERSON).filter(any -> namespace.startsWith(StreamId.SPARE_PREFIX));
  }

  /** With the prefix, because ZooKeeper refuses a name that is only dots. */
  private static String pathOf(String namespace) {
    return PATH + "/namespace=" + URLEncoder.encode(namespace, UTF_8);
  }
}
