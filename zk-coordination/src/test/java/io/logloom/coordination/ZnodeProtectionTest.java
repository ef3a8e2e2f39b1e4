package io.logloom.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.zookeeper.ZooDefs;
import org.junit.jupiter.api.Test;

class ZnodeProtectionTest {
  @Test
  void othersCanOnlyReadWhereTheCollectorsAre() throws Exception {
    try (TestZooKeeper zooKeeper = TestZooKeeper.start()) {
      Coordination service = zooKeeper.coordination();
      service.write("/collector/directory/one", Checkpoint.NONE);
      service.write("/collector/reports/one", Checkpoint.NONE);
      service.write("/checkpoints/0", Checkpoint.NONE);
      service
          .client()
          .getZookeeperClient()
          .getZooKeeper()
          .addAuthInfo("digest", "service:secret".getBytes(UTF_8));
      assertThat(ZnodeProtection.isOpen(service)).isTrue();

      ZnodeProtection.protect(service);

      assertThat(ZnodeProtection.isOpen(service)).isFalse();
      assertThat(rightsOfAnyone(service, "/")).isEqualTo(ZooDefs.Perms.READ);
      assertThat(rightsOfAnyone(service, "/collector")).isEqualTo(ZooDefs.Perms.READ);
      assertThat(rightsOfAnyone(service, "/collector/directory/one")).isEqualTo(ZooDefs.Perms.READ);
      assertThat(rightsOfAnyone(service, "/collector/reports/one")).isZero();
      assertThat(rightsOfAnyone(service, "/checkpoints/0")).isZero();
    }
  }

  private static int rightsOfAnyone(Coordination service, String path) throws IOException {
    return service.call(zk -> zk.getACL().forPath(path)).stream()
        .filter(acl -> acl.getId().equals(ZooDefs.Ids.ANYONE_ID_UNSAFE))
        .mapToInt(acl -> acl.getPerms())
        .sum();
  }
}
