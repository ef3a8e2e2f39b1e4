package io.logloom.http.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Maps;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.coordination.ZooKeeperCache;
import io.logloom.core.Json;
import io.logloom.core.event.Scope;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Right;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Groups;

/** What people may do: by their roles, and in their own namespace. Safe for many threads. */
public final class Roles {
  private static final String PATH = "/access/roles";
  private static final int MAX_BYTES = 900_000;

  /** Grants, and who holds them. */
  public record Role(String name, List<Grant> grants, List<String> users, List<String> groups) {
    /** The namespaces that it names, except one whose namesake is its only holder. */
    public Set<String> namespacesForOthers() {
      return Grant.namespacesIn(grants).stream()
          .filter(namespace -> !groups.isEmpty() || !users.equals(List.of(namespace)))
          .collect(toCollection(TreeSet::new));
    }
  }

  /** Decides about an undecided namespace when the person with its name first needs it. */
  public interface OwnerResolver {
    boolean gets(String user, Namespaces namespaces) throws IOException;
  }

  /** Tells a user's groups, as Hadoop's mapping does. */
  public interface GroupMapping {
    Set<String> groupsOf(String user);
  }

  private record Stored(List<Role> roles) {}

  private final Znode<Stored> znode;
  private final GroupMapping groups;
  private final ZooKeeperCache<Stored> stored;
  private final Namespaces namespaces;
  private final OwnerResolver owners;

  /**
   * For a process that decides nothing, such as a collector. The master decided when it issued the
   * person's token, unless it was of 0.1.0.
   */
  public Roles(Coordination coordination, GroupMapping groups) {
    this(coordination, groups, (user, namespaces) -> true);
  }

  public Roles(Coordination coordination, GroupMapping groups, OwnerResolver owners) {
    this.owners = owners;
    this.namespaces = new Namespaces(coordination);
    this.znode = new Znode<>(coordination, PATH, new Stored(List.of()));
    this.groups = groups;
    this.stored = new ZooKeeperCache<>(coordination, Stored.class);
  }

  public static GroupMapping mappingOf(Configuration hadoop) {
    Groups mapping = new Groups(hadoop);
    return user -> {
      try {
        return mapping.getGroupsSet(user);
      } catch (IOException e) {
        // Hadoop says in this way that a user has no groups.
        return Set.of();
      }
    };
  }

  public List<Role> all() throws IOException {
    return stored.read(PATH, Optional.of(znode.initial())).map(Stored::roles).orElse(List.of());
  }

  public Namespaces namespaces() {
    return namespaces;
  }

  /** A person's own namespace: that of their name, unless it is a team's. */
  public String namespaceOf(String user) throws IOException {
    Optional<Namespaces.Kind> kind = namespaces.kindOf(user);
    boolean isOwn =
        kind.isPresent()
            ? kind.get() == Namespaces.Kind.PERSON
            : !isNamedForOthers(user) && owners.gets(user, namespaces);
    return isOwn ? user : Namespaces.spareOf(user);
  }

  /** False while {@link #namespaceOf} gives the spare only because the store cannot be read. */
  boolean isDecided(String user) throws IOException {
    return namespaces.kindOf(user).isPresent() || isNamedForOthers(user);
  }

  private boolean isNamedForOthers(String namespace) throws IOException {
    return all().stream().anyMatch(role -> role.namespacesForOthers().contains(namespace));
  }

  /**
   * Whether the caller has the right where the jobs of this YARN user log: in their own namespace,
   * or in that of their name if they may write it, as a team's account may.
   */
  public boolean mayOnJobsOf(Caller caller, Right right, String owner) throws IOException {
    boolean everywhere = caller.mayEverywhere(right);
    if (everywhere || owner.isEmpty()) {
      return everywhere;
    }
    Scope named = new Scope(owner, null, null);
    // A list of jobs asks about hundreds of owners, and each look-up can cost a read.
    if (!caller.may(right, named)
        && !caller.may(right, new Scope(Namespaces.spareOf(owner), null, null))) {
      return false;
    }
    return caller.may(right, new Scope(namespaceOf(owner), null, null))
        || (caller.may(right, named) && person(owner).may(Right.WRITE, named));
  }

  /** A person, with all their grants. */
  public Caller person(String user) throws IOException {
    String namespace = namespaceOf(user);
    List<Role> roles = all();
    Set<String> memberOf =
        roles.stream().allMatch(role -> role.groups().isEmpty()) ? Set.of() : groups.groupsOf(user);
    Stream<Grant> own =
        Stream.of(Right.READ, Right.WRITE)
            .map(right -> new Grant(right, new Scope(namespace, null, null)));
    Stream<Grant> held =
        roles.stream()
            .filter(
                role ->
                    role.users().contains(user) || !Collections.disjoint(role.groups(), memberOf))
            .flatMap(role -> role.grants().stream());
    return new Caller(
        user, Caller.Kind.PERSON, Stream.concat(own, held).distinct().toList(), namespace);
  }

  /** Changes a role, which is empty if it is new. One that is left with nothing is removed. */
  public void update(String name, UnaryOperator<Role> change) throws IOException {
    znode.update(
        before -> {
          Map<String, Role> roles = new TreeMap<>(Maps.uniqueIndex(before.roles(), Role::name));
          Role empty = new Role(name, List.of(), List.of(), List.of());
          roles.put(name, change.apply(roles.getOrDefault(name, empty)));
          roles.remove(name, empty);
          if (Json.MAPPER.valueToTree(roles).toString().getBytes(UTF_8).length > MAX_BYTES) {
            throw new IllegalArgumentException(
                "The roles would be too large to store; give them to groups rather than to users");
          }
          return new Stored(List.copyOf(roles.values()));
        });
    stored.forget(PATH);
  }
}
