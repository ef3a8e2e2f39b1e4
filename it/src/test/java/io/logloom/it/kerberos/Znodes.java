package io.logloom.it.kerberos;

import static java.util.stream.Collectors.joining;

import io.logloom.it.harness.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZKUtil;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** The ACLs in a ZooKeeper's files, which no session of a test could list. */
final class Znodes {
  private Znodes() {}

  /** By path, each as in {@code sasl:logloom=cdrwa digest=r}. */
  static Map<String, String> acls(Path data, String root) throws IOException, KeeperException {
    File copy = Product.newDirectory("zookeeper-").toFile();
    FileUtils.copyDirectory(data.toFile(), copy);
    ZKDatabase database = new ZKDatabase(new FileTxnSnapLog(copy, copy));
    try {
      database.loadDataBase();
      Map<String, String> acls = new TreeMap<>();
      collect(database, root, acls);
      return acls;
    } finally {
      database.close();
    }
  }

  private static void collect(ZKDatabase database, String path, Map<String, String> acls)
      throws KeeperException {
    acls.put(
        path,
        database.getACL(path, new Stat()).stream().map(Znodes::describe).collect(joining(" ")));
    for (String child : database.getChildren(path, null, null)) {
      collect(database, path + "/" + child, acls);
    }
  }

  private static String describe(ACL acl) {
    String scheme = acl.getId().getScheme();
    String who = scheme.equals("digest") ? scheme : scheme + ":" + acl.getId().getId();
    return who + "=" + ZKUtil.getPermString(acl.getPerms());
  }
}
