package io.logloom.runnables.kerberos;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What to do about the usual Kerberos mistakes, which the libraries report obscurely. */
public final class KerberosAdvice {
  private record Mistake(Pattern symptom, String remedy) {
    Mistake(String symptom, String remedy) {
      this(Pattern.compile(symptom), remedy);
    }
  }

  /** The more particular come first. */
  private static final List<Mistake> MISTAKES =
      List.of(
          new Mistake("Clock skew too great", "Run NTP on this host and on the KDC."),
          new Mistake(
              "Client not found in Kerberos database",
              "The KDC does not know kerberos.principal; check its host name and realm."),
          new Mistake(
              "Server not found in Kerberos database",
              "The KDC does not know the server's principal. Name servers as in their principals, check"
                  + " reverse DNS, kerberos.zookeeper.service.name and kafka.client.sasl.kerberos.service.name."),
          new Mistake(
              "Checksum failed|Pre-authentication information was invalid|Integrity check on decrypted",
              "The keytab's keys are not the KDC's; exporting a keytab again voids the earlier one."),
          new Mistake(
              "no support for encryption type|no supported default etypes",
              "The keytab, krb5.conf and the KDC share no encryption type; export AES keys."),
          new Mistake(
              "Cannot locate (default realm|KDC)|Can't get Kerberos realm",
              "Install the cluster's /etc/krb5.conf, or name it in KRB5_CONFIG."),
          new Mistake(
              "(?s)LoginException.*(Connection refused|timed out|Port Unreachable|UnknownHost)",
              "The KDC in krb5.conf does not answer."),
          new Mistake(
              "No rules applied to",
              "Map the principal to a user in hadoop.security.auth_to_local."),
          new Mistake(
              "is not allowed to impersonate|Unauthorized connection for super-user",
              "Allow it in hadoop.proxyuser.<service user>.hosts and .users or .groups, on the"
                  + " NameNode and the ResourceManager."),
          new Mistake(
              "Can't get Master Kerberos principal|No Kerberos principal for Yarn RM|Failed to specify"
                  + " server's Kerberos principal",
              "Set yarn.resourcemanager.principal and dfs.namenode.kerberos.principal in HADOOP_CONF_DIR."),
          new Mistake(
              "SIMPLE authentication is not enabled",
              "The cluster uses Kerberos; set kerberos.principal and kerberos.keytab."),
          new Mistake(
              "KeeperErrorCode = (AuthFailed|InvalidACL)",
              "ZooKeeper has not accepted the login. It needs SASLAuthenticationProvider, and a principal"
                  + " of kerberos.zookeeper.service.name and the host name in zookeeper.quorum."),
          new Mistake(
              "KeeperErrorCode = NoAuth",
              "The znodes are another principal's. Masters on several hosts need"
                  + " kerberos.removeHostFromPrincipal=true in ZooKeeper."),
          new Mistake(
              "(Topic|Cluster)AuthorizationException",
              "Allow the principal Create, Describe, DescribeConfigs, Read, Write and Delete on the topic."),
          new Mistake(
              "PKIX path|No subject alternative|No name matching",
              "Kafka's certificate is not trusted for that host; check kafka.client.ssl.truststore.location."));

  private KerberosAdvice() {}

  /** Nothing if no cause of the failure is a known mistake. */
  public static Optional<String> on(Throwable failure) {
    String causes =
        Throwables.getCausalChain(failure).stream().map(Throwable::toString).collect(joining("\n"));
    return MISTAKES.stream()
        .filter(mistake -> mistake.symptom().matcher(causes).find())
        .map(Mistake::remedy)
        .findFirst();
  }

  /** Says what failed, the first line of why, and the remedy if there is one. */
  public static IOException explained(String failed, Throwable failure) {
    String why = String.valueOf(Throwables.getRootCause(failure).getMessage());
    return new IOException(
        addTo(failed + ": " + why.lines().findFirst().orElse(""), failure), failure);
  }

  /** The message, followed by the remedy for the failure unless it has that already. */
  public static String addTo(String message, Throwable failure) {
    return on(failure)
        .filter(remedy -> !message.contains(remedy))
        .map(remedy -> message.replaceFirst("\\.?$", ". ") + remedy)
        .orElse(message);
  }
}
