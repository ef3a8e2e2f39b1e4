package io.logloom.coordination.security;

import java.util.ArrayList;
import java.util.List;
import org.apache.curator.framework.api.ACLProvider;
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

  private final String collectors;

  public ServiceAcls(String collectorsPath) {
    this.collectors = collectorsPath + "/";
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
    return collectors.startsWith(path + "/") || path.startsWith(collectors) ? READABLE : PRIVATE;
  }
}
