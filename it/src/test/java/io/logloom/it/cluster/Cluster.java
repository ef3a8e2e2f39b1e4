package io.logloom.it.cluster;

import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Site;
import io.logloom.it.jobs.JobClients;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourceType;

/**
 * ZooKeeper, Kafka, HDFS and YARN as a cluster runs them: each daemon in a process of its own,
 * started by its own main class, and with its own defaults wherever one machine allows.
 */
final class Cluster implements AutoCloseable {
  /** Who runs Logloom, and who runs jobs. */
  static final String SERVICE = "logloom";

  static final String USER = "alice";

  /** The file in the edge node's configuration with that user's ticket. */
  static final String TICKET = "ticket";

  enum Feature {
    /** Two NameNodes, two ResourceManagers and three brokers. */
    HIGH_AVAILABILITY,
    KERBEROS,
    TIMELINE_SERVICE
  }

  final Machine machine = new Machine();
  final ZooKeeperServer zooKeeper;
  final Brokers brokers;
  final Hadoop hadoop;
  final Hdfs hdfs;
  final YarnDaemons yarn;
  final Site logloom;

  private final Set<Feature> features;
  private final Path conf;
  private final List<Daemon> others = new ArrayList<>();
  private Product user = Product.packaged().with("HADOOP_USER_NAME", USER).with("USER", USER);

  Cluster(Path conf, Feature... features) throws IOException {
    this(conf, Release.ZOOKEEPER, Release.KAFKA, Release.HADOOP, features);
  }

  /** Writes into {@code conf} what an edge node has. Nothing is started yet. */
  Cluster(Path conf, Release zooKeeper, Release kafka, Release hadoop, Feature... features)
      throws IOException {
    this.conf = conf;
    this.features = Set.of(features);
    boolean pairs = this.features.contains(Feature.HIGH_AVAILABILITY);
    this.zooKeeper = new ZooKeeperServer(machine, zooKeeper);
    this.brokers = new Brokers(machine, kafka, pairs ? 3 : 1, this.zooKeeper);
    this.hadoop = new Hadoop(machine, hadoop, conf);
    this.hdfs = new Hdfs(this.hadoop, pairs);
    this.yarn = new YarnDaemons(this.hadoop, this.zooKeeper, pairs);
    this.logloom =
        new Site(conf.resolve("logloom-site.xml"))
            .set("zookeeper.quorum", this.zooKeeper.daemon().address())
            .set("kafka.seed.brokers", brokers.addresses());
    if (this.features.contains(Feature.TIMELINE_SERVICE)) {
      others.add(yarn.addTimelineServer());
    }
  }

  /** Returns once all but the NodeManagers serve. They start when their set-up is complete. */
  void start() throws Exception {
    if (features.contains(Feature.KERBEROS)) {
      secure(new Kdc(machine));
    }
    zooKeeper.daemon().start();
    brokers.start();
    for (Daemon daemon : others) {
      daemon.start();
    }
    hdfs.start();
    others.forEach(Daemon::awaitListening);
    yarn.startResourceManagers();
    hadoop.dfs("-mkdir", "-p", "/tmp", "/user/" + USER);
    hadoop.dfs("-chmod", "1777", "/tmp");
    hadoop.dfs("-chown", USER, "/user/" + USER);
    brokers.awaitListening();
    if (features.contains(Feature.KERBEROS)) {
      brokers.allow(
          SERVICE,
          ResourceType.TOPIC,
          Kafka.TOPIC,
          CREATE,
          DESCRIBE,
          DESCRIBE_CONFIGS,
          READ,
          WRITE,
          DELETE);
      brokers.allow(SERVICE, ResourceType.CLUSTER, Resource.CLUSTER_NAME, DESCRIBE);
    }
  }

  /** The settings are those of docs/operate/kerberos.md. */
  private void secure(Kdc kdc) throws IOException {
    Path certificate = conf.resolve("kafka.pem");
    zooKeeper.secure(kdc);
    brokers.secure(kdc, certificate);
    hadoop.secure(kdc);
    Path krb5 = Files.copy(kdc.configuration(), conf.resolve("krb5.conf"));
    logloom
        .set("kerberos.principal", Kdc.principal(SERVICE))
        .set(
            "kerberos.keytab",
            UnpackedTarball.copyForUser(kdc.keytab(SERVICE), conf.resolve("keytab")))
        .set(
            "security.spnego.keytab",
            UnpackedTarball.copyForUser(kdc.keytab("HTTP"), conf.resolve("http")))
        .set("kafka.client.security.protocol", "SASL_SSL")
        .set("kafka.client.ssl.truststore.type", "PEM")
        .set("kafka.client.ssl.truststore.location", certificate)
        .set("collector.num.instances", 1)
        .set("collector.bind.port", 0);
    user =
        Product.packaged()
            .with("USER", USER)
            .with("KRB5CCNAME", UnpackedTarball.copyForUser(kdc.kinit(USER), conf.resolve(TICKET)))
            .with("JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + krb5);
  }

  /** A user's environment. */
  Product user() {
    return user;
  }

  JobClients clients(Product environment) {
    return new JobClients(conf, hadoop.release, environment);
  }

  @Override
  public void close() {
    machine.close();
  }
}
