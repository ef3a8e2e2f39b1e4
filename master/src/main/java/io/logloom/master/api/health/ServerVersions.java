package io.logloom.master.api.health;

import io.logloom.core.Json;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.yarn.YarnPlatform;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.VersionUtil;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.webapp.util.WebAppUtils;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.FourLetterWordMain;
import org.jspecify.annotations.Nullable;

/** Finds servers that are too old. One that does not tell its version is no failure. */
final class ServerVersions {
  /** The first stable release with the container znodes that Curator makes. */
  private static final String OLDEST_ZOOKEEPER = "3.5.5";

  /** The oldest that is tested. */
  private static final String OLDEST_KAFKA = "2.5";

  /** The oldest that is tested. */
  private static final String OLDEST_HADOOP = "3.1.1";

  private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)+");
  private static final int TIMEOUT_MILLIS = 15_000;

  record Verdict(String text, boolean tooOld) {}

  private final Settings settings;
  private final Topic topic;
  private final Platform platform;

  ServerVersions(Settings settings, Topic topic, Platform platform) {
    this.settings = settings;
    this.topic = topic;
    this.platform = platform;
  }

  /** Lists the versions, or throws to name those that are too old. */
  String check() throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    verdicts.add(judge("ZooKeeper", this::zooKeeper, OLDEST_ZOOKEEPER));
    verdicts.add(judgeKafka());
    if (platform instanceof YarnPlatform) {
      verdicts.add(judge("Hadoop", this::hadoop, OLDEST_HADOOP));
    }
    List<String> tooOld = verdicts.stream().filter(Verdict::tooOld).map(Verdict::text).toList();
    if (!tooOld.isEmpty()) {
      throw new IOException(String.join("; ", tooOld));
    }
    return String.join(", ", verdicts.stream().map(Verdict::text).toList());
  }

  static Verdict judge(String server, Callable<String> question, String oldest) {
    Matcher version;
    try {
      version = VERSION.matcher(question.call());
    } catch (Exception e) {
      return unknown(server, e.getMessage());
    }
    if (!version.find()) {
      return unknown(server, "its answer has no version");
    }
    String named = server + " " + version.group();
    return VersionUtil.compareVersions(version.group(), oldest) < 0
        ? tooOld(named, oldest)
        : new Verdict(named, false);
  }

  /** Brokers tell what they can do, but not their release. */
  private Verdict judgeKafka() {
    try {
      boolean hasIds = !topic.state().id().equals(TopicState.NO_ID);
      return new Verdict(hasIds ? "Kafka 2.8 or later" : "Kafka without topic ids", false);
    } catch (IOException e) {
      return e.getCause() instanceof UnsupportedVersionException
          ? tooOld("Kafka", OLDEST_KAFKA)
          : unknown("Kafka", e.getMessage());
    }
  }

  private static Verdict tooOld(String server, String oldest) {
    return new Verdict(server + " is older than " + oldest, true);
  }

  private static Verdict unknown(String server, @Nullable String why) {
    return new Verdict(server + " does not tell (" + why + ")", false);
  }

  /** The first line of the first server's answer to the one command that is open by default. */
  private String zooKeeper() throws Exception {
    String quorum = settings.get(ClusterSettings.ZOOKEEPER_QUORUM).orElseThrow();
    InetSocketAddress server = new ConnectStringParser(quorum).getServerAddresses().get(0);
    return FourLetterWordMain.send4LetterWord(
            server.getHostString(), server.getPort(), "srvr", false, TIMEOUT_MILLIS)
        .lines()
        .findFirst()
        .orElse("");
  }

  /** Only the ResourceManager's web service tells a client who is no admin. */
  private String hadoop() throws IOException, InterruptedException {
    Configuration hadoop = new Configuration(platform.hadoop());
    IOException failure = new IOException("no ResourceManager is configured");
    // One that stands by answers too.
    for (String id : HAUtil.isHAEnabled(hadoop) ? HAUtil.getRMHAIds(hadoop) : List.of("")) {
      hadoop.set(YarnConfiguration.RM_HA_ID, id);
      try {
        return hadoopAt(WebAppUtils.getRMWebAppURLWithScheme(hadoop));
      } catch (IOException e) {
        failure = e;
      }
    }
    throw failure;
  }

  private static String hadoopAt(String resourceManager) throws IOException, InterruptedException {
    URI info = URI.create(resourceManager + "/ws/v1/cluster/info");
    URLConnection connection = info.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setRequestProperty("Accept", "application/json");
    PrivilegedExceptionAction<InputStream> ask = connection::getInputStream;
    // Java answers a Kerberos challenge with the current user's ticket.
    try (InputStream answer = UserGroupInformation.getLoginUser().doAs(ask)) {
      return Json.MAPPER.readTree(answer).at("/clusterInfo/hadoopVersion").asText();
    }
  }
}
