package io.logloom.runnables.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Groups;

/**
 * What people may do: by their roles, and in the namespace of their own YARN jobs. Safe for many
 * threads.
 */
public final class Roles {
  private static final String PATH = "/access/roles";
  private static final int MAX_BYTES = 900_000;

  /** These namespaces are nobody's own, even if a user has that name. */
  private static final ImmutableSet<String> SHARED =
      ImmutableSet.of("system", StreamId.DEFAULT_NAMESPACE);

  /** Grants, and who holds them. */
  public record Role(String name, List<Grant> grants, List<String> users, List<String> groups) {}

  /** Tells a user's groups, as Hadoop's mapping does. */
  public interface GroupMapping {
    Set<String> groupsOf(String user);
  }

  private record Stored(List<Role> roles) {}

  private final Coordination coordination;
  private final GroupMapping groups;
  private final Remembered<Stored> stored;

  public Roles(Coordination coordination, GroupMapping groups) {
    this.coordination = coordination;
    this.groups = groups;
    this.stored = new Remembered<>(coordination, Stored.class);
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
    return stored
        .read(PATH, Optional.of(new Stored(List.of())))
        .map(Stored::roles)
        .orElse(List.of());
  }

  /** The grants of a person. */
  public List<Grant> grantsOf(String user) throws IOException {
    List<Role> roles = all();
    Set<String> memberOf =
        roles.stream().allMatch(role -> role.groups().isEmpty()) ? Set.of() : groups.groupsOf(user);
    Stream<Grant> own =
        SHARED.contains(user)
            ? Stream.of()
            : Stream.of(Right.READ, Right.WRITE)
                .map(right -> new Grant(right, new Scope(user, null, null)));
    return Stream.concat(
            own,
            roles.stream()
                .filter(
                    role ->
                        role.users().contains(user)
                            || !Collections.disjoint(role.groups(), memberOf))
                .flatMap(role -> role.grants().stream()))
        .distinct()
        .toList();
  }

  /** Changes a role, which is empty if it is new. One that is left with nothing is removed. */
  public void update(String name, UnaryOperator<Role> change) throws IOException {
    coordination.update(
        PATH,
        new Stored(List.of()),
        Stored.class,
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
