package io.logloom.master.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.http.Caller;
import io.logloom.http.access.PlacementRule.Choice;
import io.logloom.master.jobs.JobResolver.Resolved;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JobResolverTest extends JobsTestBase {
  private Jobs master;

  @BeforeEach
  void startMaster() throws IOException {
    master = start();
  }

  @Test
  void aJobIsSeenByItsOwnerAndByItsNamespacesReaders() throws IOException {
    grant("ann", "write:shop");
    String own = run("ann", "own");
    String teams = run("ann", "for the team");
    master.placer().place(teams, claim(null, new Choice("shop", null, null)), ADMIN);

    assertThat(ids(master, roles.person("ann"))).containsExactly(own, teams);
    assertThat(ids(master, service("read:shop"))).containsExactly(teams);
    assertThat(ids(master, service("write:*", "operate:*", "read:default"))).isEmpty();
    assertThat(ids(master, roles.person("bob"))).isEmpty();
  }

  @Test
  void aStrangerCannotTellAJobFromNone() throws IOException {
    String id = run("ann", "payroll");
    Caller bob = roles.person("bob");

    assertThat(master.resolver().resolve(id, bob).job()).isNull();
    assertThat(master.resolver().target("payroll", bob, scope -> false)).isEmpty();
    assertThatThrownBy(() -> resolve("payroll", bob))
        .hasMessage(JobResolver.unknown("payroll").getMessage());
  }

  @Test
  void lastIsAPersonsOwnAndAServicesLatestReadable() throws IOException {
    grant("ann", "read:*");
    run("ann", "older");
    String anns = run("ann", "newer");
    String bobs = run("bob", "newest");

    assertThat(resolve("last", roles.person("ann"))).isEqualTo(anns);
    assertThat(resolve("last", ADMIN)).isEqualTo(bobs);
    assertThat(resolve("last", service("read:ann"))).isEqualTo(anns);
    assertThatThrownBy(() -> resolve("last", roles.person("eve"))).hasMessageContaining("no job");
  }

  @Test
  void aNameIsItsLatestRunAndTheCallersOwnComesFirst() throws IOException {
    grant("ann", "read:*");
    run("ann", "a/b//c: *");
    String anns = run("ann", "a/b//c: *");
    String bobs = run("bob", "a/b//c: *");

    assertThat(resolve("a/b//c: *", ADMIN)).isEqualTo(bobs);
    Optional<Resolved> target =
        master.resolver().target("a/b//c: *", roles.person("ann"), scope -> true);
    assertThat(target).map(Resolved::note).get().asString().contains(anns, "a/b//c: *", "ann");
  }

  @Test
  void theNoteOnAJobIsOneLineWhateverItsName() throws IOException {
    run("ann", "select *\r\nfrom t");

    assertThat(master.resolver().resolve("last", ADMIN).note()).contains("(select * from t)");
  }

  @Test
  void noJobTakesTheNameOfAStoredScopeOrAnId() throws IOException {
    String victim = run("ann", "load");
    run("mallory", "shop");
    run("mallory", victim);

    assertThat(master.resolver().target("shop", ADMIN, scope -> true)).isEmpty();
    assertThat(master.resolver().target("last", ADMIN, scope -> true)).isEmpty();
    assertThat(master.resolver().target("shop", ADMIN, scope -> false)).isPresent();
    assertThat(resolve(victim, ADMIN)).isEqualTo(victim);
  }

  @Test
  void aScopeThatIsNoJobsNameIsNotLookedUp() throws IOException {
    run("ann", "load");
    JobResolver.StoredScopes never =
        scope -> {
          throw new AssertionError("Looked for " + scope);
        };

    assertThat(master.resolver().target("shop/web", ADMIN, never)).isEmpty();
  }

  @Test
  void filesOfAnIdNeverReplaceOrHideAnotherUsersJob() throws IOException {
    String real = run("ann", "load");
    String forgotten = "application_1600000000000_0001";
    String coming = "application_1700000000000_0002";

    assertThat(found(real, "mallory")).isEmpty();
    found(forgotten, "mallory");
    found(forgotten, "ann");
    found(coming, "mallory");
    assertThat(run("ann", "next")).isEqualTo(coming);

    Jobs next = start();
    assertThat(ids(next, roles.person("ann"))).containsExactly(forgotten, real, coming);
    assertThat(ids(next, roles.person("mallory"))).containsExactly(forgotten);
    assertThat(entry(next, coming).user()).isEqualTo("ann");
  }

  private Optional<JobEntry> found(String id, String owner) throws IOException {
    return master.recorder().addFound(id, owner, 1, 2, harvest(Harvest.State.AWAITED));
  }

  private String run(String user, String name) throws IOException {
    String id = yarn.run(user, name);
    lead(master);
    return id;
  }

  private String resolve(String text, Caller caller) throws IOException {
    return master.resolver().resolve(text, caller).application();
  }
}
