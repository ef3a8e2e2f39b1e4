package io.logloom.master.security.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.http.Grant;
import io.logloom.http.access.Roles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whom the roles give a namespace's files. */
class AclSynchronizerTest {
  @Test
  void onlyReadingAllOfANamespaceGivesItsFiles() {
    List<Roles.Role> roles =
        Stream.of("read:shop", "read:*", "read:shop/web", "write:shop", "read:shopping")
            .map(
                grant ->
                    new Roles.Role(grant, List.of(Grant.parse(grant)), List.of(grant), List.of()))
            .toList();

    assertThat(AclSynchronizer.readersOf("shop", roles).users())
        .containsExactlyInAnyOrder("read:shop", "read:*");
  }

  @Test
  void turningThemOffRemovesOurAclsOnceAndNobodyElses() throws Exception {
    List<Roles.Role> roles =
        List.of(new Roles.Role("r", List.of(Grant.parse("read:shop")), List.of("ann"), List.of()));
    List<Set<String>> applied = new ArrayList<>();
    AclSynchronizer.Acls acls = readers -> applied.add(readers.apply("shop").users());

    try (TestZooKeeper server = TestZooKeeper.start()) {
      Coordination zooKeeper = server.coordination();
      for (boolean enabled : List.of(false, true, false, false)) {
        AclSynchronizer.keep(enabled, acls, zooKeeper, roles);
      }
    }

    assertThat(applied).containsExactly(Set.of("ann"), Set.of());
  }
}
