package io.logloom.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.programs.Talker;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The same failovers with Kerberos for every server, SPNEGO on every web end, tokens for jobs, and
 * the Timeline Service.
 */
@Tag("long")
final class SecureClusterIT extends FailoverIT {
  private UnpackedTarball user;

  @Override
  Cluster newCluster(Path conf) throws IOException {
    return new Cluster(conf, Cluster.Feature.values());
  }

  /** She signs in with her ticket, and makes her jobs' token as docs/send/jobs.md says. */
  @Override
  Product submitter() throws IOException {
    user =
        logloom
            .edge()
            .with("LOGLOOM_TOKEN_FILE", "")
            .with("KRB5CCNAME", "FILE:" + cluster.hadoop.conf.resolve(Cluster.TICKET));
    assertThat(user.succeed("login").out()).contains("as " + Cluster.USER);
    return logloom.withJobToken(user);
  }

  @Test
  @Order(41)
  void theUserReadsHerOwnJobsAndNotTheSystemsLogs() {
    assertThat(user.succeed("logs", mapReduce.id()).out()).contains("Count 0");
    assertThat(user.run("logs", "system/services").status()).isNotZero();
    assertThat(logloom.succeed("logs", "system/services/log.saver").out()).isNotEmpty();
  }

  @Test
  @Order(42)
  void aProgramRunsAsTheUser() throws IOException {
    Outcome run =
        logloom.succeed(
            logloom.run(
                Talker.class, "--user", Cluster.USER, "--namespace", Cluster.USER, "--wait"));

    assertThat(user.succeed("logs", run.find("application_\\w+")).out()).contains("after main");
  }
}
