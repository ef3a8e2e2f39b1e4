package io.logloom.sandbox;

import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import com.google.common.collect.Streams;
import io.logloom.embedded.EmbeddedKafka;
import io.logloom.publish.KafkaSecurity;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** The broker of {@code --kerberos}: SASL over TLS, and no more ACLs than the manual asks for. */
record SecureKafka(EmbeddedKdc kdc) {
  /** A key store needs a password. This one is protected by its directory's mode instead. */
  private static final String STORE_PASSWORD = "sandbox";

  private static final String BROKER = "kafka";
  private static final ResourcePattern CLUSTER =
      new ResourcePattern(ResourceType.CLUSTER, Resource.CLUSTER_NAME, PatternType.LITERAL);

  /** What a client needs besides its login. */
  Map<String, String> client() {
    return Map.of(
        "security.protocol", "SASL_SSL",
        "ssl.truststore.type", "PEM",
        "ssl.truststore.location", kdc.resolve("kafka.pem").toString());
  }

  Path clientFile() {
    return kdc.resolve("kafka.properties");
  }

  /** Lets the service use the topic, and the first of the users send to it. */
  EmbeddedKafka start(Path directory, int port, String topicName)
      throws IOException, InterruptedException {
    EmbeddedKafka kafka = EmbeddedKafka.start(directory, port, broker(port, createKeyStore()));
    ResourcePattern topic = new ResourcePattern(ResourceType.TOPIC, topicName, PatternType.LITERAL);
    Map<String, Object> asBroker =
        new HashMap<>(
            KafkaSecurity.withLogin(
                client(), EmbeddedKdc.principal(BROKER), kdc.keytab(BROKER).toString()));
    asBroker.put("bootstrap.servers", EmbeddedKdc.HOST + ":" + port);
    try (Admin admin = Admin.create(asBroker);
        OutputStream out = Files.newOutputStream(clientFile())) {
      Stream<AclBinding> service =
          allow(
              topic, EmbeddedKdc.SERVICE, CREATE, DESCRIBE, DESCRIBE_CONFIGS, READ, WRITE, DELETE);
      Stream<AclBinding> listing = allow(CLUSTER, EmbeddedKdc.SERVICE, DESCRIBE);
      Stream<AclBinding> sender = allow(topic, EmbeddedKdc.USERS.get(0), DESCRIBE, WRITE);
      admin.createAcls(Streams.concat(service, listing, sender).toList()).all().get();
      Properties client = new Properties();
      client.putAll(client());
      client.store(out, "For Kafka's clients, after kinit");
      return kafka;
    } catch (ExecutionException e) {
      kafka.close();
      throw new IOException("Cannot set Kafka's ACLs: " + e.getMessage(), e);
    }
  }

  private static Stream<AclBinding> allow(
      ResourcePattern resource, String user, AclOperation... operations) {
    return Stream.of(operations)
        .map(what -> new AccessControlEntry("User:" + user, "*", what, AclPermissionType.ALLOW))
        .map(entry -> new AclBinding(resource, entry));
  }

  private Map<String, String> broker(int port, Path keyStore) {
    String listener = EmbeddedKafka.LISTENER;
    Map<String, String> settings = new HashMap<>(client());
    settings.remove("security.protocol");
    settings.put("listener.security.protocol.map", listener + ":SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("advertised.listeners", "%s://%s:%d".formatted(listener, EmbeddedKdc.HOST, port));
    settings.put("listener.name.client.gssapi.sasl.jaas.config", kdc.acceptor(BROKER));
    settings.put("sasl.kerberos.service.name", BROKER);
    settings.put("ssl.keystore.type", "PKCS12");
    settings.put("ssl.keystore.location", keyStore.toString());
    settings.put("ssl.keystore.password", STORE_PASSWORD);
    settings.put(
        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
    // The broker reaches its own controller without a login.
    settings.put("super.users", "User:ANONYMOUS;User:" + BROKER);
    return settings;
  }

  private Path createKeyStore() throws IOException, InterruptedException {
    Path store = kdc.resolve("kafka.p12");
    Files.deleteIfExists(store);
    String name = "-dname CN=%s -ext SAN=dns:%1$s,ip:%s".formatted(EmbeddedKdc.HOST, Ports.HOST);
    keytool("-genkeypair -keyalg EC -validity 365 " + name);
    keytool("-exportcert -rfc -file kafka.pem");
    return store;
  }

  private void keytool(String action) throws IOException, InterruptedException {
    String tool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options = action + " -alias kafka -keystore kafka.p12 -storepass " + STORE_PASSWORD;
    List<String> command = Stream.concat(Stream.of(tool), Stream.of(options.split(" "))).toList();
    Path log = kdc.resolve("keytool.log");
    ProcessBuilder process =
        new ProcessBuilder(command)
            .directory(kdc.resolve("").toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    if (process.start().waitFor() != 0) {
      throw new IOException("Cannot make Kafka's certificate: " + Files.readString(log).strip());
    }
  }
}
