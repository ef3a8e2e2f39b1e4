package io.logloom.coordination.security;

import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.ACLProvider;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;

/**
 * Restricts every znode to the service. Others may read only where the collectors are, which
 * programs need, and the znodes on the way there, which Curator looks for.
 */
public final class ServiceAcls implements ACLProvider {
  private static final List<ACL> PRIVATE = ZooDefs.Ids.CREATOR_ALL_ACL;
  private static final List<ACL> READABLE =
      serviceAnd(new ACL(ZooDefs.Perms.READ, ZooDefs.Ids.ANYONE_ID_UNSAFE));

  private final String root;

  ServiceAcls(String root) {
    this.root = root;
  }

  /** A mutable list, since ZooKeeper calls {@code contains(null)}, which immutable ones reject. */
  static List<ACL> serviceAnd(ACL other) {
    List<ACL> both = new ArrayList<>(PRIVATE);
    both.add(other);
    return both;
  }

  @Override
  public List<ACL> getDefaultAcl() {
    return PRIVATE;
  }

  @Override
  public List<ACL> getAclForPath(String path) {
    String collectors = root + CollectorDirectory.path() + "/";
    return collectors.startsWith(path + "/") || path.startsWith(collectors) ? READABLE : PRIVATE;
  }

  /** Closes the znodes that were made without Kerberos. The root comes last, and marks it done. */
  public static void protect(Coordination coordination) throws IOException {
    try {
      if (isOpen(coordination)) {
        coordination.call(
            zk -> {
              new ServiceAcls("").close(zk, "/");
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

  private void close(CuratorFramework zk, String path) throws Exception {
    try {
      for (String name : zk.getChildren().forPath(path)) {
        close(zk, ZKPaths.makePath(path, name));
      }
      zk.setACL().withACL(path.equals("/") ? READABLE : getAclForPath(path)).forPath(path);
    } catch (KeeperException.NoNodeException gone) {
      // It was ephemeral.
    }
  }
}
