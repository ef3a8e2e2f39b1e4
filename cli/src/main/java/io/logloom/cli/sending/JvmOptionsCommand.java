package io.logloom.cli.sending;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterCommand;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.publish.PublisherSettings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "jvm-options",
    description = "Prints the options with which an unchanged JVM sends its logs.")
public final class JvmOptionsCommand extends MasterCommand implements Callable<Integer> {
  /** The characters that need no quoting for Hadoop, Spark, the JVM or XML. */
  private static final String PLAIN = "[\\w.,:/=+@~\\[\\]-]+";

  /** Where the options go, and what is printed around them. */
  enum Place {
    JVM("%s"),
    SPARK(
        """
        spark.driver.defaultJavaOptions %1$s
        spark.executor.defaultJavaOptions %1$s
        spark.yarn.am.defaultJavaOptions %1$s"""),
    YARN(
        """
        <!-- Hadoop 3.1 ignores this property; Logloom's docs/send/jobs.md has the way for it. -->
        <property>
          <name>yarn.nodemanager.admin-env.JAVA_TOOL_OPTIONS</name>
          <value>%s</value>
        </property>""");

    private final String template;

    Place(String template) {
      this.template = template;
    }
  }

  @Option(
      names = "--for",
      paramLabel = "jvm|yarn|spark",
      description =
          "One line (the default), a property of yarn-site.xml that covers every job, or lines of"
              + " spark-defaults.conf.")
  Place place = Place.JVM;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description = "Where the nodes have the appender's jar. The default is this installation's.")
  @Nullable String jar;

  @Option(
      names = "--collectors",
      description =
          "Sends through collectors instead of to Kafka, as always where the master asks for that.")
  boolean collectors;

  @Override
  public Integer call() throws IOException, URISyntaxException {
    MasterClient client = master.client();
    JsonObject publisher = client.get("/v3/publisher", new Query());
    List<String> options = new ArrayList<>();
    options.add("-javaagent:" + (jar != null ? jar : installedJar()));
    options.add(property(PublisherSettings.MASTERS, client.url()));
    if (collectors || publisher.optionalText(PublisherSettings.TRANSPORT).isPresent()) {
      options.add(property(PublisherSettings.TRANSPORT, "collector"));
    } else {
      // With these, the JVM can start sending while the master is down.
      for (String key :
          List.of(
              PublisherSettings.BROKERS,
              PublisherSettings.TOPIC,
              PublisherSettings.PARTITION_KEY)) {
        options.add(property(key, publisher.text(key).replace(" ", "")));
      }
    }
    options.forEach(JvmOptionsCommand::check);
    println(place.template.formatted(String.join(" ", options)));
    return 0;
  }

  private static String property(String key, String value) {
    return "-D" + PublisherSettings.PROPERTY_PREFIX + key + "=" + value;
  }

  private static void check(String option) {
    boolean isAgent = option.startsWith("-javaagent:");
    if (!option.matches(PLAIN) || (isAgent && option.contains("="))) {
      throw badInput(
          "'%s' has a space or a mark that would be misread in JVM options%s"
              .formatted(option, isAgent ? "; copy the jar to a plain path, and give --jar" : ""));
    }
  }

  private static Path installedJar() throws IOException, URISyntaxException {
    Path own =
        Path.of(
            JvmOptionsCommand.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path directory = own.resolve("../../appender").normalize();
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(directory, "*.jar")) {
      for (Path found : jars) {
        return found;
      }
    }
    throw badInput("There is no jar in " + directory + "; give --jar");
  }
}
