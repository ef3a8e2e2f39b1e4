package io.logloom.it.cluster;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** The same harvests with Kerberos for every server. */
@Tag("long")
final class SecureHarvesterIT extends HarvesterIT {
  @Override
  Cluster newCluster(Path conf) throws IOException {
    return new Cluster(conf, Cluster.Feature.KERBEROS);
  }
}
