package io.logloom.master.cluster.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicReadAccess;
import io.logloom.core.kafka.TopicReadAccess.Extent;
import io.logloom.core.kafka.TopicTrimmer;
import io.logloom.core.settings.Settings;
import io.logloom.embedded.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Kerberos cluster's master, with brokers that take passwords in place of tickets. */
final class TopicSetupTest {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=%s password=pw";
  private static final ResourcePattern TOPIC =
      new ResourcePattern(ResourceType.TOPIC, "logs.user-v2", PatternType.LITERAL);

  @TempDir Path directory;
  private TestZooKeeper zooKeeper;
  private EmbeddedKafka kafka;
  private Topic topic;

  @BeforeEach
  void startZooKeeper() throws Exception {
    zooKeeper = TestZooKeeper.start();
  }

  @AfterEach
  void stop() throws IOException {
    topic.close();
    kafka.close();
    zooKeeper.close();
  }

  @Test
  void brokersWithoutAnAuthorizerAreRefusedOnlyToANewInstallation() throws Exception {
    Settings settings = startKafka(Map.of());
    Coordination coordination = zooKeeper.coordination();
    TopicOwnership ownership = new TopicOwnership(coordination, topic);

    assertThatThrownBy(() -> TopicSetup.prepare(settings, ownership))
        .hasMessageContainingAll("Anyone can read", "no authorizer", "User:logloom");
    assertThatThrownBy(
            () ->
                TopicSetup.prepare(
                    with(settings, "kafka.client.security.protocol", "plaintext"), ownership))
        .hasMessageContaining("without a login");

    TopicSetup.prepare(with(settings, "log.kafka.open.topic.allowed", "true"), ownership);
    assertThat(ownership.isOurs()).isTrue();

    new Checkpoints(coordination).seize(0);
    coordination.delete("/topic");
    TopicSetup.prepare(settings, ownership);
    assertThat(ownership.isOurs()).as("a topic that was there already").isFalse();
  }

  @Test
  void anAuthorizersAclsDecide() throws Exception {
    Settings settings =
        startKafka(
            Map.of(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true",
                "super.users", "User:ANONYMOUS;User:kafka"));
    TopicOwnership ownership = new TopicOwnership(zooKeeper.coordination(), topic);
    assertThatThrownBy(() -> TopicSetup.prepare(settings, ownership))
        .hasMessageContaining("no ACL");

    for (String operation : List.of("Create", "Describe", "Describe_Configs", "Read", "Write")) {
      allow(TOPIC, "logloom", AclOperation.fromString(operation));
    }
    awaitReaders(settings, Extent.NAMED, "User:logloom");
    await().ignoreExceptions().untilAsserted(() -> TopicSetup.prepare(settings, ownership));
    TopicTrimmer trimmer = new TopicTrimmer(topic);
    assertThat(trimmer.isAllowed()).isFalse();
    allow(TOPIC, "logloom", AclOperation.DELETE);
    await().until(trimmer::isAllowed);

    allow(
        new ResourcePattern(ResourceType.TOPIC, "logs.", PatternType.PREFIXED),
        "*",
        AclOperation.ALL);
    awaitReaders(settings, Extent.ANYONE, "User:*");

    allow(
        new ResourcePattern(ResourceType.CLUSTER, Resource.CLUSTER_NAME, PatternType.LITERAL),
        "kafka",
        AclOperation.ALL);
    awaitReaders(settings, Extent.UNKNOWN, "do not list");
  }

  private void awaitReaders(Settings settings, Extent extent, String evidence) {
    await()
        .untilAsserted(
            () -> {
              TopicReadAccess readers = TopicReadAccess.of(settings, topic);
              assertThat(readers.extent()).isEqualTo(extent);
              assertThat(readers.evidence()).contains(evidence);
            });
  }

  private void allow(ResourcePattern resource, String user, AclOperation operation)
      throws Exception {
    Map<String, Object> client = new HashMap<>(login("kafka"));
    client.put("bootstrap.servers", kafka.bootstrapServers());
    try (Admin admin = Admin.create(client)) {
      var entry = new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW);
      admin.createAcls(List.of(new AclBinding(resource, entry))).all().get();
    }
  }

  /** Returns the master's settings. */
  private Settings startKafka(Map<String, String> more) throws IOException {
    Map<String, String> broker = new HashMap<>(more);
    broker.put("listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT");
    broker.put("sasl.enabled.mechanisms", "PLAIN");
    broker.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    broker.put(
        "listener.name.client.plain.sasl.jaas.config",
        LOGIN.formatted("kafka") + " user_kafka=pw user_logloom=pw;");
    kafka = EmbeddedKafka.start(directory, 0, broker);
    Map<String, String> given = new HashMap<>();
    login("logloom").forEach((key, value) -> given.put("kafka.client." + key, value));
    given.put("kafka.seed.brokers", kafka.bootstrapServers());
    given.put("kerberos.principal", "logloom/edge@EXAMPLE.COM");
    given.put("kerberos.keytab", "unused.keytab");
    Settings settings = Settings.of(given);
    topic = new Topic(settings);
    return settings;
  }

  private static Map<String, String> login(String user) {
    return Map.of(
        "security.protocol", "SASL_PLAINTEXT",
        "sasl.mechanism", "PLAIN",
        "sasl.jaas.config", LOGIN.formatted(user) + ";");
  }

  private static Settings with(Settings settings, String key, String value) {
    Map<String, String> given = settings.toMap();
    given.put(key, value);
    return Settings.of(given);
  }
}
