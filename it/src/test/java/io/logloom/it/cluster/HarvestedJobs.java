package io.logloom.it.cluster;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.Query;
import io.logloom.client.api.JobsApi;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** What the tests of a cluster do and check to have the user's jobs harvested. */
record HarvestedJobs(Cluster cluster, Deployment logloom) {
  /** Runs the command that the doctor has printed, to the letter. */
  void allowReading(Outcome doctor) throws IOException {
    cluster.hadoop.dfs(List.of(doctor.find("(?<=hdfs dfs )-setfacl.*").strip().split(" ")));
  }

  JobsApi.Job describe(String id) throws IOException {
    return logloom.client().get("/v3/jobs/" + id, new Query(), JobsApi.JobDetails.class).job();
  }

  void awaitLogs(String id, String state) {
    eventually()
        .pollInterval(Duration.ofMillis(500))
        .untilAsserted(() -> assertThat(describe(id).logs()).isEqualTo(state));
  }

  /**
   * Kills a harvester once it has sent something. It runs only for moments until then, since it
   * could otherwise finish between two looks.
   */
  static void killOnceBegun(long pid, Callable<Boolean> hasSent) {
    eventually()
        .pollInterval(Duration.ofMillis(1))
        .ignoreExceptions()
        .until(
            () -> {
              Product.packaged().tool("sh", "-c", "kill -CONT $0; sleep 0.03; kill -STOP $0", pid);
              return hasSent.call();
            });
    Product.signal("KILL", pid);
  }

  /** Each job's launch scripts, which only its files have, are found by the user and no other. */
  void assertOnlyTheOwnerFinds(List<String> ids) {
    List<Object> search =
        List.of("search", "file:launch_container.sh CONTAINER_ID", "--format", "json");
    UnpackedTarball owner = signedIn(Cluster.USER);
    assertThat(owner.succeed("jobs").out()).contains(ids);
    assertThat(owner.succeed(search).out()).contains(ids);

    UnpackedTarball other = signedIn("bob");
    assertThat(other.succeed("jobs").out()).doesNotContain("application_");
    assertThat(other.succeed(search).out()).isEmpty();
  }

  UnpackedTarball signedIn(String user) {
    String token = logloom.succeed("token", "create", "--user", user).out().strip();
    return logloom.edge().with("LOGLOOM_TOKEN_FILE", "").with("LOGLOOM_TOKEN", token);
  }
}
