package io.logloom.master;

import io.logloom.coordination.Member;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.runnables.collector.Collector;
import io.logloom.runnables.kerberos.Keytab;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import java.net.InetAddress;
import java.net.URI;

/**
 * The process behind {@code logloom collector}. It needs Kafka, and ZooKeeper for tokens, but no
 * master.
 */
public final class CollectorMain {
  private static final Daemon DAEMON = new Daemon("collector");

  private CollectorMain() {}

  public static void main(String[] args) {
    DAEMON.run(
        (settings, installation) -> {
          Keytab.of(settings).ifPresent(Keytab::useForZooKeeper);
          String host = InetAddress.getLocalHost().getCanonicalHostName();
          Collector collector = new Collector(settings, Member.current(0, null, host));
          collector.listenWithoutTokens();
          URI url = collector.listenForHttp(settings.get(CollectorSettings.BIND_PORT));
          if (settings.get(ClusterSettings.ZOOKEEPER_QUORUM).isPresent()) {
            ServiceLogs.startForJvm(settings, SystemService.COLLECTOR, 0);
            collector.announce(() -> url);
          }
          DAEMON.serve(collector, url);
        });
  }
}
