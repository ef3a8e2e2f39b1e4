package io.logloom.master.cluster.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.coordination.TestZooKeeper;
import java.time.InstantSource;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.util.Records;
import org.junit.jupiter.api.Test;

final class TwillStateTest {
  @Test
  void anApplicationIsToldFromTheOneThatItReplaces() throws Exception {
    ApplicationReport application = Records.newRecord(ApplicationReport.class);
    application.setName("savers");
    application.setApplicationId(ApplicationId.newInstance(100, 2));
    try (TestZooKeeper zooKeeper = TestZooKeeper.start()) {
      TwillState state =
          new TwillState(
              zooKeeper.settings(),
              new Configuration(false),
              zooKeeper.coordination(),
              InstantSource.system());
      assertThat(state.runId(application)).isEmpty();

      announce(zooKeeper, "old", 1);
      assertThat(state.runId(application)).isEmpty();

      announce(zooKeeper, "new", 2);
      assertThat(state.runId(application)).contains("new");
    }
  }

  private static void announce(TestZooKeeper zooKeeper, String run, int number) throws Exception {
    String liveNode = "{\"data\":{\"appIdClusterTime\":100,\"appId\":" + number + "}}";
    zooKeeper
        .coordination()
        .client()
        .create()
        .creatingParentsIfNeeded()
        .forPath("/twill/savers/instances/" + run, liveNode.getBytes(UTF_8));
  }
}
