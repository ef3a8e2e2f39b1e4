package io.logloom.cli.importing;

import io.logloom.publish.Surroundings;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names a file's stream and context: as the user says, and otherwise by its path. */
record FileNames(
    @Nullable String namespace,
    @Nullable String application,
    @Nullable String program,
    @Nullable String host) {

  /** {@code .gz}, {@code .3}, {@code .2024-01-31} or {@code -20240131}, last or before .log. */
  private static final Pattern ROTATION =
      Pattern.compile(
          "(?<=.)(\\.gz|(?<=[a-zA-Z])\\.\\d{1,3}|[.-]20\\d\\d-?\\d\\d-?\\d\\d([-_.]\\d{1,3})?)+"
              + "(?=(\\.log)?(\\.gz)?$)");

  private static final Pattern DAEMON =
      Pattern.compile(
          "(?:hadoop|yarn|mapred)-.+?-(namenode|secondarynamenode|datanode|journalnode|zkfc|balancer"
              + "|resourcemanager|nodemanager|timelineserver|historyserver|proxyserver)"
              + "-(.+)\\.(?:log|out)");

  /** The file's source, but for the id. Throws if a stream cannot have a name that was given. */
  Source sourceOf(Path path) {
    String file = ROTATION.matcher(path.getFileName().toString()).replaceAll("");
    String wholePath = path.toAbsolutePath().normalize().toString();
    String container = Surroundings.containerIn(wholePath);
    String yarnApplication = Surroundings.yarnApplicationIn(wholePath);
    Matcher daemon = DAEMON.matcher(file);
    boolean isDaemon = daemon.matches();
    String stem = stemOf(file, container);

    StreamId stream;
    if (isDaemon && namespace == null && application == null) {
      stream = StreamId.systemService(or(program, daemon.group(1)));
    } else {
      String name = isDaemon ? daemon.group(1) : stem;
      stream =
          new StreamId(
              or(namespace, StreamId.DEFAULT_NAMESPACE),
              or(application, yarnApplication.isEmpty() ? name : Surroundings.PLAIN_YARN_JOB),
              or(program, name));
    }
    return new Source(0, stream)
        .with(Attributes.FILE, file)
        .with(Attributes.HOST, or(host, isDaemon ? daemon.group(2) : Surroundings.localHost()))
        .with(Attributes.CONTAINER, container)
        .with(Attributes.YARN_APPLICATION, yarnApplication)
        .with(Attributes.RUN, yarnApplication);
  }

  /** Without the extension, and without a container id, which would make a stream of each. */
  private static String stemOf(String file, String container) {
    String stem =
        file.replaceFirst("\\.(log|out|txt)$", "")
            .replaceFirst("^" + container + "[._-]?", "")
            .replaceAll("\\p{Cc}", "_");
    return stem.isEmpty() ? "log" : stem;
  }

  private static String or(@Nullable String given, String fallback) {
    return given != null ? given : fallback;
  }
}
