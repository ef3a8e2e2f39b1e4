package io.logloom.it.programs;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says which directories it may list with a Hadoop of its own, and goes on listing the first. */
public final class DirectoryLister {
  private static final Logger LOG = LoggerFactory.getLogger("shop.visitor");

  private DirectoryLister() {}

  public static void main(String[] directories) throws IOException, InterruptedException {
    Configuration hadoop = new Configuration();
    // A token is checked only as a connection is made.
    hadoop.setInt("ipc.client.connection.maxidletime", 500);
    FileSystem hdfs = FileSystem.get(hadoop);
    for (String directory : directories) {
      try {
        LOG.info("{} has {} entries", directory, hdfs.listStatus(new Path(directory)).length);
      } catch (AccessControlException e) {
        LOG.info("{} is closed", directory);
      }
    }
    while (true) {
      LOG.debug("My home has {} entries", hdfs.listStatus(new Path(directories[0])).length);
      Thread.sleep(2_000);
    }
  }
}
