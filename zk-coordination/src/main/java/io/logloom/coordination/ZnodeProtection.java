package io.logloom.coordination;

import io.logloom.coordination.security.ServiceAcls;
import java.io.IOException;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;

/** Gives the {@link ServiceAcls} to the znodes of an installation that has turned Kerberos on. */
public final class ZnodeProtection {
  private static final ServiceAcls ACLS = new ServiceAcls(CollectorDirectory.path());

  private ZnodeProtection() {}

  /** Closes the znodes that were made without Kerberos. The root comes last, and marks it done. */
  public static void protect(Coordination coordination) throws IOException {
    try {
      if (isOpen(coordination)) {
        coordination.call(
            zk -> {
              close(zk, "/");
              return zk;
            });
      }
      // Only the owner may, so this fails now if the znodes are another principal's.
      coordination.call(zk -> zk.setData().forPath("/"));
    } catch (IOException e) {
      throw new IOException("Cannot keep our znodes to this principal. " + e.getMessage(), e);
    }
  }

  /** Whether anyone at all may change the root. */
  public static boolean isOpen(Coordination coordination) throws IOException {
    return coordination.call(zk -> zk.getACL().forPath("/")).stream()
        .anyMatch(
            acl ->
                acl.getId().equals(ZooDefs.Ids.ANYONE_ID_UNSAFE)
                    && acl.getPerms() != ZooDefs.Perms.READ);
  }

  private static void close(CuratorFramework zk, String path) throws Exception {
    try {
      for (String name : zk.getChildren().forPath(path)) {
        close(zk, ZKPaths.makePath(path, name));
      }
      zk.setACL().withACL(ACLS.getAclForPath(path.equals("/") ? "" : path)).forPath(path);
    } catch (KeeperException.NoNodeException gone) {
      // It was ephemeral.
    }
  }
}
