package io.logloom.master.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.Origin;
import io.logloom.http.Caller;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Target;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JobEventsTest extends JobsTestBase {
  private static final List<String> ALL = List.of("ann", "bob", "@eve", "shop", "default", "new");

  private Caller bob;
  private String id;

  @BeforeEach
  void submit() throws IOException {
    grant("clerk", "read:shop");
    bob = roles.person("bob");
    id = yarn.run("ann", "load");
  }

  @Test
  void whatAnotherPersonLabelsWithAJobsIdIsNotTheJobs() throws IOException {
    assertThat(counted(leader(), id, ADMIN)).containsExactly("ann", "shop", "default", "new");
  }

  @Test
  void aNamespaceThatIsSharedWithTheOwnerCounts() throws IOException {
    grant("ann", "write:bob/spark");

    assertThat(counted(leader(), id, ADMIN)).contains("bob").doesNotContain("@eve");
  }

  @Test
  void aStrangerDoesNotLearnFromTheirOwnEventsThatTheJobExists() throws IOException {
    assertThat(counted(leader(), id, bob)).isEqualTo(ALL);
  }

  @Test
  void filesOfAForgottenJobHideNoEvents() throws IOException {
    Jobs master = leader();
    String forgotten = "application_1600000000000_0001";
    master.recorder().addFound(forgotten, "bob", 1, 2, harvest(Harvest.State.AWAITED));

    assertThat(counted(master, forgotten, ADMIN)).isEqualTo(ALL);
  }

  @Test
  void withoutTheCatalogOrWithoutSecurityAllEventsCount() throws IOException {
    assertThat(counted(open(), id, ADMIN)).isEqualTo(ALL);

    secured = false;
    assertThat(counted(leader(), id, ADMIN)).isEqualTo(ALL);
  }

  private Jobs leader() throws IOException {
    Jobs master = start();
    lead(master);
    return master;
  }

  private static List<String> counted(Jobs master, String job, Caller caller) {
    Target events = master.events().of(new Target.Yarn(job, null), caller);
    return ALL.stream()
        .filter(
            namespace ->
                events.contains(
                    new Origin(StreamId.parse(namespace + "/spark/x"), 1, "", "", "", "", job, "")))
        .toList();
  }
}
