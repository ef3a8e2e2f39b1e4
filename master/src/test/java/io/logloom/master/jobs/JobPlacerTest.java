package io.logloom.master.jobs;

import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.access.PlacementRule.Choice;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JobPlacerTest extends JobsTestBase {
  private static final Caller AGENT = service("write:*");
  private static final String FORGOTTEN = "application_1600000000000_0001";

  private Jobs master;

  @BeforeEach
  void startMaster() throws IOException {
    master = start();
  }

  @Test
  void withoutAChoiceAJobIsInItsOwnersNamespace() throws IOException {
    grant("clerk", "read:shop", "read:etl");
    grant("etl", "write:etl");
    grant("system", "write:*");

    assertThat(placeNew("ann")).isEqualTo("ann/yarn");
    assertThat(placeNew("shop")).as("a team's name").isEqualTo("@shop/yarn");
    assertThat(placeNew("etl")).as("a team's account").isEqualTo("etl/yarn");
    assertThat(placeNew("system")).isEqualTo("@system/yarn");
    assertThat(placeNew("default")).isEqualTo("@default/yarn");
  }

  @Test
  void theFirstAcceptedChoiceIsTheJobsAndEachContainerKeepsItsOwn() throws IOException {
    grant("ann", "write:shop", "write:clinic");
    String id = yarn.submit("ann", "load");

    assertThat(place(id, in("shop"))).isEqualTo("shop/yarn");
    assertThat(place(id, new Choice("clinic", "desk", "pay"))).isEqualTo("clinic/desk/pay");
    master.catalog().sync(false);
    master = start();

    assertThat(place(id, Choice.NONE)).isEqualTo("shop/yarn");
    assertThat(place(id, new Choice(null, "web", null))).isEqualTo("shop/web");
    assertThat(place(id, in("bob"))).as("not ann's to write").isEqualTo("shop/yarn");
    assertThat(place(id, in("shop/web"))).as("no name").isEqualTo("shop/yarn");
    assertThat(place(id, in(""))).isEqualTo("shop/yarn");
  }

  @Test
  void anAnswerNeverChangesSoThatASecondRouteStoresNothingAgain() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.submit("ann", "load");
    JobPlacer.Placed first = master.placer().place(id, claim(null, Choice.NONE), AGENT);

    place(id, in("shop"));
    master.catalog().sync(false);
    master = start();
    partitions = 8;

    assertThat(master.placer().place(id, claim(null, Choice.NONE), AGENT)).isEqualTo(first);
    assertThat(first.partitions()).isEqualTo(4);
    assertThat(entry(master, id).namespace()).isEqualTo("shop");
  }

  @Test
  void anApplicationMasterWaitsUntilAnotherContainerIsPlacedOrTheJobEnds() throws IOException {
    grant("ann", "write:shop");
    grant("bob", "read:shop");
    String teams = yarn.submit("ann", "load");
    String own = yarn.submit("ann", "load");
    String failed = yarn.submit("ann", "load");
    assertThat(List.of(waiting(teams, 1), waiting(own, 1), waiting(failed, 1)))
        .containsOnly("waits");

    place(teams, in("shop"));
    assertThat(waiting(own, 2)).isEqualTo("ann/yarn");
    yarn.end(failed, FAILED, "");
    lead(master);

    assertThat(List.of(waiting(teams, 1), waiting(own, 1), waiting(failed, 1)))
        .containsExactly("shop/yarn", "ann/yarn", "ann/yarn");
    assertThat(waiting(yarn.submit("bob", "has no choice"), 1)).isEqualTo("bob/yarn");
  }

  @Test
  void afterARestartEveryContainerWaitsUntilAllAgentsAreBack() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.run("ann", "load");
    pass(Duration.ofMinutes(1));
    master = start();

    assertThat(waiting(id, 2)).isEqualTo("waits");
    pass(Duration.ofSeconds(30));
    assertThat(waiting(id, 2)).isEqualTo("ann/yarn");
  }

  @Test
  void filesThatAnotherUserWroteAreRefusedAndChooseNothing() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.submit("ann", "load");

    assertThatThrownBy(() -> master.placer().place(id, writtenBy("mallory"), AGENT))
        .hasMessageStartingWith("it belongs to mallory, but " + id + " is a job of ann");
    assertThat(entry(master, id).namespace()).isEqualTo("ann");
    assertThat(master.placer().place(id, writtenBy("ann"), AGENT).accepted()).isTrue();
  }

  @Test
  void otherContainersGetNoStreamThatTheOwnerMayNotWrite() throws IOException {
    grant("ann", "write:shop/web");
    String id = yarn.submit("ann", "load");

    place(id, new Choice("shop", "web", null));

    assertThat(place(id, Choice.NONE)).isEqualTo("shop/web");
  }

  @Test
  void aChoiceAppliesTheTeamsRedactionToWhatWasRecordedBefore() throws IOException {
    grant("ann", "write:clinic");
    String id = yarn.end(yarn.submit("ann", "Find 078-05-1120"), FAILED, "No 078-05-1120");
    lead(master);

    place(id, in("clinic"));
    lead(master);

    Jobs next = start();
    assertThat(entry(next, id).name()).isEqualTo("Find [redacted:ssn]");
    assertThat(next.recorder().diagnostics(entry(next, id)).toString()).doesNotContain("078");
    assertThat(storedText()).doesNotContain("078-05-1120");
  }

  @Test
  void onlyTheOwnerOrAWriterOfEverythingRecordsAChoice() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.submit("ann", "load");

    assertThat(answer(id, null, in("shop"), service("write:shop"))).startsWith("FORBIDDEN");
    assertThat(entry(master, id).namespace()).isEqualTo("ann");
    master.placer().place(id, claim(null, in("shop")), roles.person("ann"));
    assertThat(entry(master, id).namespace()).isEqualTo("shop");
  }

  @Test
  void aStrangerGetsTheAnswersForAJobThatDoesNotExist() throws IOException {
    String id = yarn.submit("ann", "load");
    unreadable.add("cyd");
    String undecided = yarn.submit("cyd", "load");
    grant("ann", "write:shop");
    grant("bob", "write:shop");
    Caller bob = roles.person("bob");

    for (String owner : new String[] {null, "ann", "bob"}) {
      for (Choice choice : List.of(Choice.NONE, in("shop"))) {
        assertThat(answer(id, owner, choice, bob))
            .isEqualTo(answer(undecided, owner, choice, bob))
            .isEqualTo(answer(FORGOTTEN, owner, choice, bob));
      }
    }
    assertThat(ids(master, bob)).doesNotContain(id);
    assertThat(answer(id, null, service("write:default"))).startsWith("FORBIDDEN");
    assertThat(answer(FORGOTTEN, null, service("write:default"))).startsWith("NOT_FOUND");
  }

  @Test
  void yarnsOwnerWinsAndAHintCountsForAForgottenJob() throws IOException {
    assertThat(answer(yarn.submit("ann", "load"), "bob", AGENT)).isEqualTo("ann/yarn");
    assertThat(answer(FORGOTTEN, null, AGENT)).startsWith("NOT_FOUND");
    assertThat(answer(FORGOTTEN, "bob", AGENT)).isEqualTo("bob/yarn");
    assertThat(answer(FORGOTTEN, null, AGENT)).isEqualTo("bob/yarn");
  }

  @Test
  void nobodyClaimsTheLogsOfAForgottenJobOrAnotherUsersNamespace() throws IOException {
    Caller mallory = roles.person("mallory");

    assertThat(answer(FORGOTTEN, "mallory", mallory)).isEqualTo("mallory/yarn");
    assertThat(answer(FORGOTTEN, "newteam", mallory)).startsWith("FORBIDDEN");

    assertThat(answer(FORGOTTEN, null, AGENT)).startsWith("NOT_FOUND");
    assertThat(roles.namespaces().kindOf("newteam")).isEmpty();
  }

  @Test
  void whileTheStoreCannotSayWhoseANamespaceIsTheJobIsListedButNotPlaced() throws IOException {
    unreadable.add("ann");
    String id = yarn.run("ann", "load");
    lead(master);

    assertThat(ids(master, roles.person("ann"))).containsExactly(id);
    assertThatThrownBy(() -> place(id, Choice.NONE)).hasMessageContaining("Cannot tell yet");
    unreadable.clear();
    assertThat(place(id, Choice.NONE)).isEqualTo("ann/yarn");
    assertThat(entry(master, id).namespace()).isEqualTo("ann");
  }

  @Test
  void whatLogloomLaunchedStaysInItsStream() throws IOException {
    grant("logloom", "write:*");
    String run = yarn.submit("logloom", "shop.web.till.0a1b2c3d");
    StreamId stream = StreamId.parse("shop/web/till");
    runs.put(run, new RunStatus("0a1b2c3d", stream, run, 1, "", Run.State.RUNNING, List.of(), ""));

    assertThat(place(run, in("clinic"))).isEqualTo("shop/web/till");
    assertThat(place(yarn.submit("logloom", "logloom.log.saver"), Choice.NONE))
        .isEqualTo("system/services/log.saver");
    assertThat(ids(master, ADMIN)).containsExactly(run);
  }

  @Test
  void anOldJobThatIsImportedKeepsItsChoiceAndItsEntryAsLongAsThoseLogs() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.run("ann", "load");
    pass(Duration.ofDays(8));

    place(id, in("shop"));

    assertThat(place(id, Choice.NONE)).isEqualTo("shop/yarn");
    pass(Duration.ofDays(6));
    assertThat(ids(master, ADMIN)).containsExactly(id);
    pass(Duration.ofDays(2));
    assertThat(ids(master, ADMIN)).isEmpty();
  }

  @Test
  void aRunningJvmsStreamShowsItsJobToTheTeam() throws IOException {
    grant("ann", "write:shop");
    String id = yarn.submit("ann", "load");
    lead(master);
    Caller ann = roles.person("ann");

    master.placer().noteJvm(id, StreamId.parse("ann/spark/driver"), ann);
    master.placer().noteJvm(id, StreamId.parse("shop/spark/executor"), service("write:shop"));
    assertThat(ids(master, service("read:shop"))).isEmpty();
    master.placer().noteJvm(id, StreamId.parse("shop/spark/executor"), ann);

    assertThat(ids(master, service("read:shop"))).containsExactly(id);
    assertThat(place(id, Choice.NONE)).isEqualTo("shop/yarn");
  }

  @Test
  void withoutSecurityEveryChoiceHolds() throws IOException {
    secured = false;
    master = start();

    assertThat(place(yarn.submit("ann", "load"), in("bob"))).isEqualTo("bob/yarn");
    assertThat(placeNew("system")).isEqualTo("@system/yarn");
  }

  private static Choice in(String namespace) {
    return new Choice(namespace, null, null);
  }

  private static JobPlacer.Claim writtenBy(String user) {
    return new JobPlacer.Claim(user, user, in("shop"), null);
  }

  private String waiting(String id, int container) throws IOException {
    String name = id.replace("application", "container") + "_01_00000" + container;
    var placed =
        master.placer().place(id, new JobPlacer.Claim(null, null, Choice.NONE, name), AGENT);
    return placed.waits() ? "waits" : placed.scope().toString();
  }

  private String placeNew(String owner) throws IOException {
    return place(yarn.submit(owner, "load"), Choice.NONE);
  }

  private String place(String id, Choice choice) throws IOException {
    return master.placer().place(id, claim(null, choice), AGENT).scope().toString();
  }

  private String answer(String id, @Nullable String owner, Caller caller) throws IOException {
    return answer(id, owner, Choice.NONE, caller);
  }

  private String answer(String id, @Nullable String owner, Choice choice, Caller caller)
      throws IOException {
    try {
      return master.placer().place(id, claim(owner, choice), caller).scope().toString();
    } catch (ApiException e) {
      return e.code().name() + " " + e.toString().replace(id, "ID");
    }
  }
}
