package io.logloom.fileinput;

import io.logloom.publish.SourceDetector;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives a file's stream and context from its path, unless the user has named them. */
public record FileNames(
    @Nullable String namespace,
    @Nullable String application,
    @Nullable String program,
    @Nullable String host) {

  /** A rotation suffix, such as {@code .gz}, {@code .3} or {@code -20240131}, also before .log. */
  private static final Pattern ROTATION =
      Pattern.compile(
          "(?<=.)(\\.(gz|bz2|xz|zst)|(?<=[a-zA-Z])\\.\\d{1,3}(\\.current)?"
              + "|[.-]20\\d\\d-?\\d\\d-?\\d\\d\\d{0,6}([-_.]\\d{1,10}){0,3}(\\.current)?)+"
              + "(?=(\\.log)?(\\.(gz|bz2|xz|zst))?$)");

  private static final Pattern KNOWN_DAEMON =
      daemon(
          ".+?",
          "namenode|secondarynamenode|datanode|journalnode|zkfc|balancer|mover|dfsrouter|nfs3"
              + "|httpfs|kms|resourcemanager|nodemanager|timelineserver|timelinereader"
              + "|historyserver|proxyserver|registrydns|router|jobtracker|tasktracker");

  /** For an unknown daemon, assume that the user's name has no dash. */
  private static final Pattern OTHER_DAEMON = daemon("[^-]+", "[a-z]+");

  private static final Pattern AUDIT =
      Pattern.compile("((?:hdfs|rm|nm|mapred|kms)-audit)\\.log|SecurityAuth.*\\.audit");

  private static final Pattern LOG_NAME =
      Pattern.compile(
          ".*\\.(log|out|err|audit|jsonl)|(stdout|stderr|syslog).*|messages|secure|cron|maillog");

  private static final Pattern EXTENSION = Pattern.compile("\\.(log|out|txt|jsonl?)$");

  /** Container ids, UUIDs, hashes, a task's type and numbers, but not the digit in log4j. */
  private static final Pattern IDS =
      Pattern.compile(
          "[._-]?("
              + YarnId.Kind.CONTAINER.regex()
              + "|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
              + "|(?<!\\p{Alnum})(?=[a-f]{0,32}\\d)[\\da-f]{8,}+(?!\\p{Alnum})"
              + "|(?<=\\d_)[mr](?=_\\d)"
              + "|(?!(?<=[a-z])\\d[a-z])\\d+)");

  /** Throws {@link IllegalArgumentException} for a name that a stream cannot have. */
  public FileNames {
    new StreamId(or(namespace, "-"), or(application, "-"), or(program, "-"));
  }

  private static Pattern daemon(String user, String names) {
    return Pattern.compile(
        "(?:hadoop|yarn|mapred)-" + user + "-(" + names + ")-(.+?)([.-]gc)?\\.(?:log|out)");
  }

  /** A file's name as it was before it was rotated or compressed. */
  public static String unrotated(String name) {
    return ROTATION.matcher(name).replaceAll("");
  }

  /** Whether a file has a name that logs usually have, before or after a rotation. */
  public static boolean isNamedLikeALog(String name) {
    return LOG_NAME.matcher(unrotated(name)).matches();
  }

  /** A container's file's name without what differs from run to run, so that streams stay few. */
  public static String programOf(String file) {
    String stem = EXTENSION.matcher(unrotated(nameIn(file))).replaceFirst("");
    return fitted(IDS.matcher(stem).replaceAll("").replaceAll("^[._-]+|[._-]+$", ""));
  }

  /** Whether the user or the path names the host or container that wrote the file. */
  public boolean namesOrigin(String path) {
    Source source = sourceOf(path, "");
    return source.context().containsKey(Attributes.HOST) || SourceIds.inContainer(source);
  }

  /**
   * The source, without an id, of the file at an absolute path.
   *
   * @param machine the host to use if neither the user nor the file name gives one; may be empty
   */
  public Source sourceOf(String path, String machine) {
    Optional<YarnId> attempt = YarnId.find(YarnId.Kind.TASK_ATTEMPT, path);
    String container = attempt.map(YarnId::toString).orElseGet(() -> YarnId.containerIn(path));
    String run = attempt.map(YarnId::application).orElseGet(() -> YarnId.applicationIn(path));
    String file = unrotated(nameIn(path)).replaceFirst("^" + container + "[._-]?(?=.)", "");

    Matcher daemon = KNOWN_DAEMON.matcher(file);
    boolean isDaemon = daemon.matches() || daemon.usePattern(OTHER_DAEMON).matches();
    Matcher audit = AUDIT.matcher(file);
    String service = null;
    if (isDaemon) {
      service = daemon.group(1) + (daemon.group(3) == null ? "" : "-gc");
    } else if (audit.matches()) {
      service = or(audit.group(1), "security-audit");
    }
    StreamId stream =
        service != null && namespace == null && application == null
            ? StreamId.systemService(or(program, service))
            : streamOf(or(service, stemOf(file, container)), run);
    return describe(stream, file, or(host, isDaemon ? daemon.group(2) : machine), run)
        .with(Attributes.CONTAINER, container);
  }

  /** The source of a job's history or configuration file, which belongs to no host. */
  public Source sourceOfJob(String path, String kind) {
    Optional<YarnId> job = YarnId.find(YarnId.Kind.JOB, nameIn(path));
    String run = job.map(YarnId::application).orElseGet(() -> YarnId.applicationIn(path));
    // A history file is renamed when its job ends, so use only the job's id.
    String file = job.isPresent() ? job.get() + "." + kind : unrotated(nameIn(path));
    return describe(streamOf(kind, run), file, or(host, ""), run);
  }

  /** A source from a file's content, with the user's names in place of its own. */
  public Source overriding(Source own, String path) {
    StreamId stream = own.stream();
    StreamId named =
        new StreamId(
            or(namespace, stream.namespace()),
            or(application, stream.application()),
            or(program, stream.program()));
    return own.withStream(named)
        .with(Attributes.HOST, host)
        .with(Attributes.FILE, unrotated(nameIn(path)));
  }

  public static String nameIn(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private StreamId streamOf(String name, String run) {
    return new StreamId(
        or(namespace, StreamId.DEFAULT_NAMESPACE),
        or(application, run.isEmpty() ? name : SourceDetector.PLAIN_YARN_JOB),
        or(program, name));
  }

  private static Source describe(StreamId stream, String file, String host, String run) {
    return new Source(0, stream)
        .with(Attributes.FILE, file)
        .with(Attributes.HOST, host)
        .with(Attributes.YARN_APPLICATION, run)
        .with(Attributes.RUN, run);
  }

  /** Drops the extension, and the container id, so that containers do not each get a stream. */
  private static String stemOf(String file, String container) {
    return fitted(EXTENSION.matcher(file).replaceFirst("").replace(container, ""));
  }

  private static String fitted(String name) {
    String stem = name.replaceAll("\\p{Cc}", "_").replaceFirst("^(.{63}).+", "$1");
    return stem.isEmpty() ? "log" : stem;
  }

  private static String or(@Nullable String given, String fallback) {
    return given != null ? given : fallback;
  }
}
