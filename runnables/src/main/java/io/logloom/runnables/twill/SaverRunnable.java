package io.logloom.runnables.twill;

import io.logloom.coordination.Member;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.saver.LogSaver;
import io.logloom.runnables.service.Service;
import org.apache.hadoop.conf.Configuration;

/** A log saver in a container. */
public final class SaverRunnable extends ServiceRunnable {
  public SaverRunnable() {
    super(Role.SAVER);
  }

  @Override
  Service create(Settings settings, Member member) {
    Configuration hadoop = new Configuration();
    hadoop.addResource(ShippedFiles.HADOOP_SETTINGS);
    // Hadoop's shutdown hook would close the store under the saver's last checkpoint.
    hadoop.setBoolean("fs.automatic.close", false);
    return new LogSaver(settings, member, hadoop);
  }
}
