package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.YarnId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.local.RawLocalFs;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogValue;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerContext;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.tfile.LogAggregationTFileController;

/** A NodeManager's aggregation of one job's logs, by Hadoop's own writers, to a local directory. */
public final class Uploads {
  public static final Configuration HADOOP = new Configuration();

  static {
    // Only the raw file system can append.
    HADOOP.setClass("fs.AbstractFileSystem.file.impl", RawLocalFs.class, Object.class);
    HADOOP.setClass("fs.file.impl", RawLocalFileSystem.class, Object.class);
    HADOOP.setBoolean("fs.file.impl.disable.cache", true);
  }

  private final Path logs;
  private final Path remote;
  private final boolean rolls;
  private final LogAggregationFileController writer;

  /**
   * @param logs the job's local log directory
   * @param format TFile or IFile, and after a blank any compression
   */
  public Uploads(Path logs, Path remoteRoot, String format, boolean rolls) throws IOException {
    this.logs = logs;
    this.remote = Files.createDirectories(remoteRoot.resolve(logs.getFileName()));
    this.rolls = rolls;
    Configuration hadoop = new Configuration(HADOOP);
    hadoop.set("yarn.nodemanager.remote-app-log-dir", remoteRoot.toUri().toString());
    hadoop.set(
        "yarn.nodemanager.log-aggregation.compression-type", format.endsWith("gz") ? "gz" : "none");
    writer =
        format.startsWith("TFile")
            ? new LogAggregationTFileController()
            : new LogAggregationIndexedFileController();
    writer.initialize(hadoop, format.substring(0, 5));
  }

  /** Uploads all that is in the log directory, and returns the file that it went to. */
  public Path upload() throws Exception {
    var file = new org.apache.hadoop.fs.Path(remote.resolve("node7_8041").toUri());
    UserGroupInformation user = UserGroupInformation.createRemoteUser("ann");
    var context =
        new LogAggregationFileControllerContext(
            file,
            file.suffix(".tmp"),
            rolls,
            rolls ? 3600 : 0,
            ApplicationId.fromString(logs.getFileName().toString()),
            new HashMap<>(Map.of(ApplicationAccessType.VIEW_APP, "ann")),
            NodeId.newInstance("node7", 8041),
            user);
    writer.initializeWriter(context);
    for (Path directory : list(logs)) {
      ContainerId id = ContainerId.fromString(directory.getFileName().toString());
      writer.write(new LogKey(id), new LogValue(List.of(logs.getParent().toString()), id, "ann"));
    }
    context.setUploadedLogsInThisCycle(true);
    context.setLogUploadTimeStamp(1_700_000_000_000L + list(remote).size());
    writer.postWrite(context);
    writer.closeWriter();
    List<Path> files = list(remote);
    return files.get(files.size() - 1);
  }

  /** Reads a file as the harvester does, and returns how many events it has sent. */
  public static long harvest(MemoryCluster cluster, Path file, long from, long cutoff)
      throws IOException {
    RecordSender sender = cluster.sender();
    String id = YarnId.applicationIn(file.toString());
    var job = new AggregatedLogReader.Job(id, cluster.placer, stream -> cutoff, false, false);
    try {
      return new AggregatedLogReader(HADOOP, sender, () -> 0).read(statusOf(file), from, job);
    } finally {
      sender.awaitAll();
    }
  }

  public static FileStatus statusOf(Path file) throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.toUri());
    return path.getFileSystem(HADOOP).getFileStatus(path);
  }

  /** What {@code yarn logs} prints for a job's local log directory. */
  public static byte[] dumpOf(Path logs) throws IOException {
    ByteArrayOutputStream dump = new ByteArrayOutputStream();
    for (Path container : list(logs)) {
      for (Path file : list(container)) {
        String heading =
            """
            Container: %s on node7_8041
            LogAggregationType: AGGREGATED
            ==============================
            LogType:%s
            LogLastModifiedTime:Thu Feb 29 13:04:05 +0000 2024
            LogLength:%d
            LogContents:
            """;
        String name = file.getFileName().toString();
        dump.write(
            heading.formatted(container.getFileName(), name, Files.size(file)).getBytes(UTF_8));
        Files.copy(file, dump);
        dump.write(("\nEnd of LogType:" + name + "\n**********\n\n").getBytes(UTF_8));
      }
    }
    return dump.toByteArray();
  }

  public static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }
}
