package io.logloom.coordination.security;

import java.io.IOException;
import java.util.List;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.AsyncCallback.StringCallback;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;

/**
 * What our build of Twill uses in the place of {@link ZooKeeper}. Twill opens each znode to
 * everyone, and no setting changes that; here, a new znode gets the ACL of its parent.
 */
public final class TwillZooKeeper extends ZooKeeper {
  public TwillZooKeeper(String servers, int sessionTimeoutMillis, Watcher watcher)
      throws IOException {
    super(servers, sessionTimeoutMillis, watcher);
    ZooKeeperIdentity.runPassword()
        .ifPresent(password -> addAuthInfo(RunPassword.SCHEME, password.bytes()));
  }

  /** The only kind of creation that Twill uses. It answers a missing parent by creating that. */
  @Override
  public void create(
      String path, byte[] data, List<ACL> open, CreateMode mode, StringCallback done, Object note) {
    try {
      List<ACL> acl =
          ZooKeeperIdentity.isNobody()
              ? open
              : getACL(ZKPaths.getPathAndNode(path).getPath(), new Stat());
      super.create(path, data, acl, mode, done, note);
    } catch (KeeperException e) {
      done.processResult(e.code().intValue(), path, note, null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      done.processResult(KeeperException.Code.OPERATIONTIMEOUT.intValue(), path, note, null);
    }
  }
}
