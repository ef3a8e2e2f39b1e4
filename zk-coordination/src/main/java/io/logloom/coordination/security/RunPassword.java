package io.logloom.coordination.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.UUID;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;

/** The password of one run's containers for ZooKeeper. The master does not keep it. */
public final class RunPassword {
  static final String SCHEME = "digest";

  private final String secret;

  public RunPassword(byte[] bytes) {
    this.secret = new String(bytes, UTF_8);
  }

  public static RunPassword random() {
    return new RunPassword(("run:" + UUID.randomUUID()).getBytes(UTF_8));
  }

  public byte[] bytes() {
    return secret.getBytes(UTF_8);
  }

  /**
   * Everything for the service that creates the znode, and these {@link ZooDefs.Perms} for the run.
   */
  public List<ACL> allow(int permissions) throws NoSuchAlgorithmException {
    Id run = new Id(SCHEME, DigestAuthenticationProvider.generateDigest(secret));
    return ServiceAcls.serviceAnd(new ACL(permissions, run));
  }
}
