package io.logloom.master.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.runnables.access.Grant;
import io.logloom.runnables.access.Roles;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whom the roles give a namespace's files. */
class AclKeeperTest {
  @Test
  void onlyReadingAllOfANamespaceGivesItsFiles() {
    List<Roles.Role> roles =
        Stream.of("read:shop", "read:*", "read:shop/web", "write:shop", "read:shopping")
            .map(
                grant ->
                    new Roles.Role(grant, List.of(Grant.parse(grant)), List.of(grant), List.of()))
            .toList();

    assertThat(AclKeeper.readersOf("shop", roles).users())
        .containsExactlyInAnyOrder("read:shop", "read:*");
  }
}
