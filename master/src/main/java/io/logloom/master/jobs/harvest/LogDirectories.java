package io.logloom.master.jobs.harvest;

import static com.google.common.base.Preconditions.checkArgument;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.DEFAULT_NM_REMOTE_APP_LOG_DIR;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.DEFAULT_NM_REMOTE_APP_LOG_DIR_SUFFIX;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.LOG_AGGREGATION_FILE_FORMATS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.LOG_AGGREGATION_REMOTE_APP_LOG_DIR_FMT;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.LOG_AGGREGATION_REMOTE_APP_LOG_DIR_SUFFIX_FMT;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.NM_LOG_AGGREGATION_ROLL_MONITORING_INTERVAL_SECONDS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.NM_REMOTE_APP_LOG_DIR;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.NM_REMOTE_APP_LOG_DIR_SUFFIX;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.yarn.api.records.ApplicationId;

/**
 * Where NodeManagers put the logs that they aggregate. Hadoop's own classes know only the layout of
 * their version, and the servers' may be another:
 *
 * <pre>
 * ROOT/USER/logs/APPLICATION/NODE                    TFile, before 3.2
 * ROOT/USER/logs-tfile/APPLICATION/NODE              each format under its own suffix
 * ROOT/USER/bucket-logs-tfile/0042/APPLICATION/NODE  from 3.3 on
 * </pre>
 */
final class LogDirectories {
  private static final String BUCKETED = "bucket-";
  private static final int BUCKETS = 10_000;
  private static final int MOST_FILES = 20_000;
  private static final int MOST_DIRECTORIES = 150_000;
  private static final Pattern APPLICATION = Pattern.compile("application_\\d{1,18}_\\d{4,9}");

  /** A TFile is renamed when it is complete, and an IFile has a companion while it is not. */
  private static final Pattern NO_LOGS = Pattern.compile("\\..*|.*(\\.tmp|-checksum)");

  private final Configuration hadoop;
  private final long rollSeconds;
  private final SetMultimap<Path, String> suffixes = LinkedHashMultimap.create();

  LogDirectories(Configuration hadoop) {
    this.hadoop = hadoop;
    this.rollSeconds = hadoop.getLong(NM_LOG_AGGREGATION_ROLL_MONITORING_INTERVAL_SECONDS, -1);
    String root = setting(NM_REMOTE_APP_LOG_DIR, DEFAULT_NM_REMOTE_APP_LOG_DIR);
    String suffix =
        hadoop.getTrimmed(NM_REMOTE_APP_LOG_DIR_SUFFIX, DEFAULT_NM_REMOTE_APP_LOG_DIR_SUFFIX);
    for (String format : hadoop.getTrimmedStrings(LOG_AGGREGATION_FILE_FORMATS, "TFile")) {
      Path ownRoot =
          new Path(setting(LOG_AGGREGATION_REMOTE_APP_LOG_DIR_FMT.formatted(format), root));
      String ownSuffix =
          setting(
              LOG_AGGREGATION_REMOTE_APP_LOG_DIR_SUFFIX_FMT.formatted(format),
              suffix + "-" + format.toLowerCase(Locale.ROOT));
      suffixes.putAll(ownRoot, List.of(BUCKETED + ownSuffix, ownSuffix));
    }
    suffixes.putAll(new Path(root), List.of(suffix, BUCKETED + suffix));
  }

  private String setting(String key, String fallback) {
    String value = hadoop.getTrimmed(key, "");
    return value.isEmpty() ? fallback : value;
  }

  /** Whether the nodes upload so often that a job of this age has files while it runs. */
  boolean mayHaveRolled(Duration age) {
    return rollSeconds > 0 && age.toSeconds() >= rollSeconds;
  }

  Set<Path> roots() {
    return suffixes.keySet();
  }

  /** What a job's directories hold. It has none unless a container has run. */
  record Listing(boolean exists, List<FileStatus> files, boolean hasPartialFile) {
    Set<String> paths() {
      return files.stream().map(file -> file.getPath().toString()).collect(Collectors.toSet());
    }
  }

  Listing filesOf(String user, String job) throws IOException {
    String bucket =
        String.format(Locale.ROOT, "%04d/", ApplicationId.fromString(job).getId() % BUCKETS);
    boolean exists = false;
    List<FileStatus> files = new ArrayList<>();
    for (var layout : suffixes.entries()) {
      String suffix = layout.getValue();
      Path directory =
          below(layout.getKey(), user, suffix, suffix.startsWith(BUCKETED) ? bucket + job : job);
      exists |= list(directory, FileStatus::isFile, MOST_FILES, files);
    }
    boolean partial = files.stream().anyMatch(file -> file.getPath().getName().endsWith(".tmp"));
    files.removeIf(file -> NO_LOGS.matcher(file.getPath().getName()).matches());
    return new Listing(exists, files, partial);
  }

  /** An IFile is written under its final name. */
  boolean isBeingWritten(FileStatus file) throws IOException {
    return fileSystem(file.getPath()) instanceof LeaseRecoverable hdfs
        && !hdfs.isFileClosed(file.getPath());
  }

  /** Object stores know no owners. */
  boolean belongsTo(FileStatus file, String user) throws IOException {
    Path path = file.getPath();
    return file.getOwner().equals(user)
        || !fileSystem(path).hasPathCapability(path, CommonPathCapabilities.FS_PERMISSIONS);
  }

  /** The users' directories. Anybody can make one there, of any name. */
  List<FileStatus> users() throws IOException {
    List<FileStatus> users = new ArrayList<>();
    for (Path root : roots()) {
      list(root, FileStatus::isDirectory, MOST_DIRECTORIES, users);
    }
    return users;
  }

  /**
   * The directories of a user's jobs. A bucket's time is when its latest job started, so buckets
   * from before {@code startedSince} are passed over.
   */
  List<FileStatus> jobsOf(String user, long startedSince, long endedSince) throws IOException {
    Predicate<FileStatus> isJob =
        child ->
            child.isDirectory()
                && child.getModificationTime() >= endedSince
                && APPLICATION.matcher(child.getPath().getName()).matches();
    List<FileStatus> jobs = new ArrayList<>();
    for (var layout : suffixes.entries()) {
      Path directory = below(layout.getKey(), user, layout.getValue());
      if (layout.getValue().startsWith(BUCKETED)) {
        List<FileStatus> buckets = new ArrayList<>();
        list(
            directory,
            child -> child.isDirectory() && child.getModificationTime() >= startedSince,
            BUCKETS,
            buckets);
        for (FileStatus bucket : buckets) {
          list(bucket.getPath(), isJob, MOST_DIRECTORIES, jobs);
        }
      } else {
        list(directory, isJob, MOST_DIRECTORIES, jobs);
      }
    }
    return jobs;
  }

  /**
   * Returns false if there is no such directory. Users write these directories, and must not be
   * able to fill the master's heap.
   *
   * @throws IllegalArgumentException if {@code found} would get more than {@code most}
   */
  private boolean list(
      Path directory, Predicate<FileStatus> wanted, int most, List<FileStatus> found)
      throws IOException {
    try {
      RemoteIterator<FileStatus> children = fileSystem(directory).listStatusIterator(directory);
      while (children.hasNext()) {
        FileStatus child = children.next();
        if (wanted.test(child)) {
          checkArgument(found.size() < most, "%s has more than %s entries", directory, most);
          found.add(child);
        }
      }
      return true;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  FileSystem fileSystem(Path path) throws IOException {
    return path.getFileSystem(hadoop);
  }

  /** A suffix may be empty, and a user's name is never taken for a URI's scheme. */
  private static Path below(Path root, String... names) {
    return Path.mergePaths(root, new Path(null, null, "/" + String.join("/", names)));
  }
}
