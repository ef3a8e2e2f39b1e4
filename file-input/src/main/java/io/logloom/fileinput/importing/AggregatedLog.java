package io.logloom.fileinput.importing;

import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerLogs;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.SideFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * One of YARN's aggregated logs: a file with a job's container logs from one node. Its name is
 * {@code HOST_PORT}, followed by a time if logs are uploaded while the job runs.
 */
final class AggregatedLog {
  private static final Pattern UPLOAD_TIME = Pattern.compile("(?<=_\\d{1,5})_\\d+(\\.tmp)?$");
  private static final String KEPT_UPLOADS =
      "yarn.nodemanager.log-aggregation.num-log-files-per-app";
  private static final int MAX_EARLIER_LOGS = 200_000;
  private static final int MAX_SKIP = 16 << 20;

  /** Lists the containers in a file. A listing's files can be read until the next is asked for. */
  interface Format extends Closeable {
    /** The user that the file itself names. Nothing can be listed after this call. */
    @Nullable String owner() throws IOException;

    @Nullable Listing next() throws IOException;
  }

  /**
   * One upload of one container.
   *
   * @param offset tells the uploads in one file apart
   * @param earlier the container's files from earlier uploads to the same file
   * @param damage why there are no more files than these, if there should be
   */
  record Listing(
      String container,
      long offset,
      List<ContainerFile> files,
      List<ContainerFile> earlier,
      @Nullable IOException damage) {}

  /** Receives the containers, and returns whether it wants more. */
  interface Visitor {
    boolean visit(ContainerLogs logs) throws IOException;
  }

  private final Configuration hadoop;
  private final FileSystem fileSystem;
  private final FileStatus file;
  private final String job;
  private final IORunnable limit;
  private final List<IOException> failures = new ArrayList<>();

  /** The node's earlier files that have not been looked into, oldest first. */
  private @Nullable Deque<FileStatus> earlierFiles;

  /** The logs in those that have, as containers and unrotated names. */
  private final Set<List<String>> earlierLogs = new HashSet<>();

  private boolean mayHaveLostEarlierFiles;

  /**
   * @param job the only job whose containers it may hold, or empty for any
   * @param limit is run at every step, and throws when the file has cost too much
   */
  AggregatedLog(Configuration hadoop, FileStatus file, String job, IORunnable limit)
      throws IOException {
    this.hadoop = hadoop;
    this.fileSystem = file.getPath().getFileSystem(hadoop);
    this.file = file;
    this.job = job;
    this.limit = limit;
  }

  /** The name without the time of an upload. */
  static String nodeOf(String name) {
    return UPLOAD_TIME.matcher(name).replaceFirst("");
  }

  /** The user that the file itself names. */
  @Nullable String owner() throws IOException {
    return with(file, 0, Format::owner);
  }

  /**
   * Visits the containers in turn. A failure costs only its container, and is thrown at the end.
   *
   * @param from an earlier length of the file, whose containers are left out if the format allows
   */
  void visit(long from, Visitor visitor) throws IOException {
    failures.clear();
    with(
        file,
        from,
        format -> {
          boolean goesOn = true;
          for (Listing next; goesOn && (next = format.next()) != null; ) {
            try {
              goesOn = visitor.visit(logsOf(next));
            } catch (IOException e) {
              failures.add(e);
            }
            goesOn &= failures.size() < ContainerLogs.MAX_FAILURES;
          }
          return format;
        });
    limit.run();
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  private ContainerLogs logsOf(Listing listing) throws IOException {
    limit.run();
    String container = listing.container();
    // A user can write any id into their own file, and so into another user's job.
    if (ContainerPath.of(container)
        .filter(id -> id.container().equals(container) && (job.isEmpty() || id.job().equals(job)))
        .isEmpty()) {
      throw new IOException(
          "it holds '%.100s', which is not a container of its job".formatted(container));
    } else if (listing.damage() != null) {
      failures.add(listing.damage());
    }
    String name = file.getPath().getName();
    List<ContainerFile> files = listing.files().stream().map(this::textOf).toList();
    ContainerLogs.Upload upload =
        nodeOf(name).equals(name)
            ? null
            : new ContainerLogs.Upload(
                name.replaceFirst("\\.tmp$", "") + "/" + listing.offset(),
                log -> has(listing.earlier(), log) || isInEarlierFile(container, log));
    return new ContainerLogs(
        container,
        name.replaceFirst("(_\\d+){1,2}(\\.tmp)?$", ""),
        files,
        SideFiles.of(
            Stream.concat(listing.earlier().stream().map(this::textOf), files.stream()).toList()),
        upload);
  }

  /** Either side of a decompressor may be far larger than the other. */
  private ContainerFile textOf(ContainerFile log) {
    return log.through(this::limited).decompressed().through(this::limited);
  }

  private InputStream limited(InputStream in) {
    return new ProxyInputStream(in) {
      @Override
      protected void beforeRead(int count) throws IOException {
        limit.run();
      }

      @Override
      public long skip(long count) throws IOException {
        limit.run();
        return super.skip(Math.min(count, MAX_SKIP));
      }
    };
  }

  private static boolean has(List<ContainerFile> files, String log) {
    return files.stream().anyMatch(file -> FileNames.unrotated(file.name()).equals(log));
  }

  /** Looks into as few files as it can. In doubt, the answer is yes. */
  private boolean isInEarlierFile(String container, String log) {
    List<String> wanted = List.of(container, log);
    try {
      earlierFiles = earlierFiles == null ? listEarlierFiles() : earlierFiles;
      while (!mayHaveLostEarlierFiles && !earlierLogs.contains(wanted) && !earlierFiles.isEmpty()) {
        with(earlierFiles.removeLast(), 0, this::noteLogs);
      }
    } catch (IOException unreadable) {
      mayHaveLostEarlierFiles = true;
    }
    return mayHaveLostEarlierFiles || earlierLogs.contains(wanted);
  }

  private Deque<FileStatus> listEarlierFiles() throws IOException {
    String name = file.getPath().getName();
    FileStatus[] ofNode =
        fileSystem.listStatus(
            file.getPath().getParent(),
            path ->
                nodeOf(path.getName()).equals(nodeOf(name)) && !path.getName().endsWith(".tmp"));
    // YARN deletes a node's oldest upload before it adds one more than it keeps.
    mayHaveLostEarlierFiles = ofNode.length >= hadoop.getInt(KEPT_UPLOADS, 30) - 1;
    return new ArrayDeque<>(
        Arrays.stream(ofNode)
            .filter(other -> other.getPath().getName().compareTo(name) < 0)
            .sorted(Comparator.comparing(other -> other.getPath().getName()))
            .toList());
  }

  private Format noteLogs(Format format) throws IOException {
    for (Listing next; (next = format.next()) != null; ) {
      for (ContainerFile log : next.files()) {
        earlierLogs.add(List.of(next.container(), FileNames.unrotated(log.name())));
      }
      if (earlierLogs.size() > MAX_EARLIER_LOGS) {
        throw new IOException("Too many logs to remember");
      }
    }
    return format;
  }

  private <T extends @Nullable Object> T with(
      FileStatus any, long from, IOFunction<Format, T> action) throws IOException {
    try (FSDataInputStream in = fileSystem.open(any.getPath());
        Format format = formatOf(in, any, from)) {
      return action.apply(format);
    } catch (RuntimeException e) {
      throw ReaderFailures.of("an aggregated log", e);
    }
  }

  private Format formatOf(FSDataInputStream in, FileStatus any, long from) throws IOException {
    byte[] head = in.readNBytes(AggregatedFormats.SIGNATURE_BYTES);
    if (AggregatedFormats.isTFile(head)) {
      return new TFileLogs(in, any, this::limited);
    } else if (AggregatedFormats.isIndexed(head, job)) {
      return new IndexedLogs(fileSystem, in, any, job, from);
    }
    throw new IOException("it is neither a TFile nor an IFile of its job");
  }
}
