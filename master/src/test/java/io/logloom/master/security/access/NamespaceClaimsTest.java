package io.logloom.master.security.access;

import static io.logloom.master.security.access.NamespaceContents.Finding.JOBS;
import static io.logloom.master.security.access.NamespaceContents.Finding.OTHER_EVENTS;
import static io.logloom.master.security.access.NamespaceContents.Finding.UNREADABLE_PARTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.settings.Settings;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.Right;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class NamespaceClaimsTest {
  private static TestZooKeeper server;
  private static Coordination zooKeeper;

  private final Map<String, Set<NamespaceContents.Finding>> held = new HashMap<>();
  private final NamespaceClaims claims =
      new NamespaceClaims(namespace -> held.getOrDefault(namespace, Set.of()));
  private final Roles master = new Roles(zooKeeper, user -> Set.of(), claims);
  private final Roles collector = new Roles(zooKeeper, user -> Set.of());

  @BeforeAll
  static void start() throws Exception {
    server = TestZooKeeper.start();
    zooKeeper = server.coordination();
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @BeforeEach
  void clear() throws IOException {
    zooKeeper.delete("/access");
  }

  @Test
  void theFirstClaimHoldsOnMastersAndCollectors() throws IOException {
    claim("shop", false);
    assertThat(master.namespaceOf("ann")).isEqualTo("ann");

    assertThatThrownBy(() -> claim("ann", false)).hasMessageContaining("--share");
    claim("ann", true);

    for (Roles roles : List.of(master, collector)) {
      assertThat(roles.namespaceOf("ann")).isEqualTo("ann");
      assertThat(roles.namespaceOf("system")).isEqualTo("@system");
      assertThat(roles.person("shop").grants())
          .map(Grant::toString)
          .containsExactly("read:@shop", "write:@shop");
    }
    assertThatThrownBy(() -> claim("@shop", false)).hasMessageContaining("a person's");
  }

  @Test
  void whatANamespaceHoldsDecidesWhereNobodyHasClaimedIt() throws IOException {
    held.put("ann", Set.of(JOBS));
    held.put("ops", Set.of(JOBS, OTHER_EVENTS));

    assertThatThrownBy(() -> claim("ann", false)).hasMessageContaining("holds jobs' logs");
    assertThat(master.namespaceOf("ann")).isEqualTo("ann");
    assertThat(master.namespaceOf("ops")).isEqualTo("@ops");
    assertThat(collector.namespaceOf("ops")).isEqualTo("@ops");
  }

  @Test
  void nothingIsDecidedWhileTheStoreCannotBeRead() throws IOException {
    held.put("ann", Set.of(UNREADABLE_PARTS));

    assertThat(master.namespaceOf("ann")).isEqualTo("@ann");
    assertThatThrownBy(() -> claim("ann", false)).hasMessageContaining("say whose it is");
    assertThat(master.namespaces().all()).isEmpty();
  }

  @Test
  void aTeamCannotSeeTheJobsOfItsNamesake() throws IOException {
    claim("shop", false);
    Caller team = new Caller("t", Caller.Kind.SERVICE, grants("read:shop", "read:ann"));

    assertThat(master.mayOnJobsOf(team, Right.READ, "shop")).isFalse();
    assertThat(master.mayOnJobsOf(team, Right.READ, "ann")).isTrue();
  }

  @Test
  void aTeamSeesTheJobsOfANamesakeWhomARoleLetsWriteItsNamespace() throws IOException {
    claim("etl", false);
    master.update(
        "etl",
        none -> new Roles.Role("etl", grants("write:etl"), List.of("etl", "bob"), List.of()));
    Caller team = new Caller("t", Caller.Kind.SERVICE, grants("read:etl"));

    assertThat(master.mayOnJobsOf(team, Right.READ, "etl")).isTrue();
    assertThat(master.mayOnJobsOf(master.person("etl"), Right.READ, "etl")).isTrue();
    assertThat(master.mayOnJobsOf(master.person("bob"), Right.READ, "etl")).isFalse();
  }

  @Test
  void whatTheReleasedVersionStoredIsRecordedAndOutlastsItsRoles() throws IOException {
    master.update(
        "a", none -> new Roles.Role("a", grants("read:shop/web"), List.of("bob"), List.of()));
    master.update("b", none -> new Roles.Role("b", grants("run:ann"), List.of("ann"), List.of()));
    held.put("ann", Set.of(OTHER_EVENTS));
    assertThat(collector.namespaceOf("shop")).as("before any new master").isEqualTo("@shop");

    NamespaceClaims.recordExisting(
        Settings.of(Map.of("collector.syslog.namespace", "hosts")),
        master,
        List.of(
            token("shop", Caller.Kind.PERSON, "admin", "password"),
            token("ann", Caller.Kind.DELEGATE, "admin", "ann"),
            token("run", Caller.Kind.SERVICE, "write:ann/a/p", Tokens.LAUNCHER),
            token("till", Caller.Kind.SERVICE, "write:till", "admin")));
    master.update("a", role -> new Roles.Role("a", List.of(), List.of(), List.of()));

    for (String team : List.of("shop", "hosts", "till")) {
      assertThat(master.namespaceOf(team)).isEqualTo("@" + team);
    }
    assertThat(master.namespaceOf("ann")).isEqualTo("ann");
    Settings intoHers = Settings.of(Map.of("collector.pulse.namespace", "ann"));
    assertThatThrownBy(() -> NamespaceClaims.recordExisting(intoHers, master, List.of()))
        .hasMessageContaining("a person's namespace");
  }

  private void claim(String namespace, boolean share) throws IOException {
    claims.claim(Set.of(namespace), "a role", share, master.namespaces());
  }

  private static Tokens.Token token(String name, Caller.Kind kind, String grant, String issuer) {
    return new Tokens.Token("id", name, kind, grants(grant), Long.MAX_VALUE, issuer);
  }

  private static List<Grant> grants(String... texts) {
    return Stream.of(texts).map(Grant::parse).toList();
  }
}
