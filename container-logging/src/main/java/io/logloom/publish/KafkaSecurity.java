package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** The security settings of a Kafka client. */
public final class KafkaSecurity {
  public static final String PRINCIPAL = "kerberos.principal";
  public static final String KEYTAB = "kerberos.keytab";
  public static final String PROTOCOL = "security.protocol";

  /** The setting that names a Kafka properties file, which keeps secrets off command lines. */
  public static final String CONFIG_FILE = "kafka.config";

  private static final String CONFIG_FILE_VARIABLE = "LOGLOOM_KAFKA_CONFIG";
  private static final String HOST = "/_HOST";

  private KafkaSecurity() {}

  /** Whether the publisher has any Kafka client settings of its own. */
  static boolean isConfigured(PublisherSettings settings) {
    return !settings.kafkaClient().isEmpty()
        || !settings.get(KEYTAB, "").isEmpty()
        || !settings
            .get(CONFIG_FILE, System.getenv().getOrDefault(CONFIG_FILE_VARIABLE, ""))
            .isEmpty();
  }

  /** A publisher's Kafka client settings. Direct settings override those in its file. */
  public static Map<String, String> of(PublisherSettings settings) throws IOException {
    String variable = System.getenv().getOrDefault(CONFIG_FILE_VARIABLE, "");
    Map<String, String> client = read(settings.get(CONFIG_FILE, variable));
    client.putAll(settings.kafkaClient());
    // A plaintext client would read a TLS alert as the length of a huge answer.
    client.putIfAbsent(PROTOCOL, settings.get(PublisherSettings.BROKERS_PROTOCOL, "PLAINTEXT"));
    String principal = settings.get(PRINCIPAL, client.getOrDefault(PRINCIPAL, ""));
    String keytab = settings.get(KEYTAB, client.getOrDefault(KEYTAB, ""));
    client.remove(PRINCIPAL);
    client.remove(KEYTAB);
    return withLogin(client, onThisHost(principal), keytab);
  }

  /**
   * Adds a Kerberos login if the client needs one and has none: from the keytab, or else from the
   * ticket cache. An empty string means no principal or no keytab.
   */
  public static Map<String, String> withLogin(
      Map<String, String> given, String principal, String keytab) {
    Map<String, String> client = new HashMap<>(given);
    if (!client.getOrDefault(PROTOCOL, "").toUpperCase(Locale.ROOT).startsWith("SASL")
        || !client.getOrDefault("sasl.mechanism", "GSSAPI").equals("GSSAPI")) {
      return client;
    }
    if (!keytab.isEmpty()) {
      addLogin(
          client,
          String.format("useKeyTab=true keyTab=%s principal=%s", quote(keytab), quote(principal)));
    } else if (System.getProperty("java.security.auth.login.config") == null) {
      addLogin(client, "useTicketCache=true");
    }
    // With the default of a minute, Kafka stops renewing tickets that last only about that long.
    client.putIfAbsent("sasl.kerberos.min.time.before.relogin", "5000");
    return client;
  }

  /** The principal with this machine's name for {@code _HOST}, as in Hadoop. */
  public static String onThisHost(String principal) throws UnknownHostException {
    if (!principal.contains(HOST)) {
      return principal;
    }
    String host = InetAddress.getLocalHost().getCanonicalHostName();
    return principal.replace(HOST, "/" + host.toLowerCase(Locale.ROOT));
  }

  private static void addLogin(Map<String, String> client, String options) {
    String login =
        RetryingLoginModule.class.getName() + " required doNotPrompt=true " + options + ";";
    if (client.putIfAbsent("sasl.jaas.config", login) == null) {
      client.putIfAbsent("sasl.kerberos.service.name", "kafka");
    }
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private static Map<String, String> read(String file) throws IOException {
    Properties properties = new Properties();
    if (!file.isEmpty()) {
      try (Reader in = new InputStreamReader(new FileInputStream(file), UTF_8)) {
        properties.load(in);
      } catch (IOException | IllegalArgumentException e) {
        throw new IOException("Cannot read Kafka's settings: " + e.getMessage(), e);
      }
    }
    Map<String, String> values = new HashMap<>();
    // An editor's byte order mark would hide the first key.
    properties.forEach(
        (key, value) -> values.put(key.toString().replace("\uFEFF", ""), value.toString().trim()));
    return values;
  }
}
