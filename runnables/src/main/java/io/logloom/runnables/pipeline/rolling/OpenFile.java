package io.logloom.runnables.pipeline.rolling;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;
import org.apache.hadoop.io.IOUtils;

/** A log file that is being written, whether it is new or was left by an earlier writer. */
final class OpenFile {
  private static final Duration RECOVERY_LIMIT = Duration.ofSeconds(20);
  private static final RetryPolicy RECOVERY_POLL = RetryPolicy.fixed(Duration.ofMillis(100));

  final Path path;
  private final FSDataOutputStream out;
  private final Stopwatch idle;
  private long size;
  private boolean endsInMidLine;
  private boolean unflushed;
  private boolean unsynced;

  private OpenFile(Path path, FSDataOutputStreamBuilder<?, ?> builder, Ticker ticker)
      throws IOException {
    if (builder instanceof HdfsDataOutputStreamBuilder hdfs) {
      // Erasure-coded files ignore hsync, and hsync covers earlier blocks only with syncBlock.
      hdfs.replicate().syncBlock();
    }
    this.path = path;
    this.out = builder.build();
    this.idle = Stopwatch.createStarted(ticker);
  }

  static OpenFile open(
      FileSystem files, Path path, FsPermission ofDirectories, FsPermission ofFile, Ticker ticker)
      throws IOException {
    if (!files.exists(path)) {
      createDirectory(files, path.getParent(), ofDirectories);
      return new OpenFile(path, files.createFile(path).overwrite(false).permission(ofFile), ticker);
    }
    if (files instanceof LeaseRecoverable hdfs) {
      takeLease(hdfs, path);
    }
    // Only now is the length right: that of an open file lags.
    long size = files.getFileStatus(path).getLen();
    byte[] last = {'\n'};
    if (size > 0) {
      try (FSDataInputStream in = files.open(path)) {
        in.readFully(size - 1, last);
      }
    }
    OpenFile file = new OpenFile(path, files.appendFile(path), ticker);
    file.size = size;
    file.endsInMidLine = last[0] != '\n';
    return file;
  }

  /** One level at a time, since HDFS gives implied parents the permissions of theirs. */
  private static void createDirectory(FileSystem files, Path directory, FsPermission permission)
      throws IOException {
    if (!files.exists(directory)) {
      createDirectory(files, directory.getParent(), permission);
      files.mkdirs(directory, permission);
    }
  }

  /** A killed writer's lease would last for a minute. Asking again would restart the recovery. */
  private static void takeLease(LeaseRecoverable hdfs, Path path) throws IOException {
    Deadline deadline = Deadline.after(RECOVERY_LIMIT);
    try {
      if (!hdfs.recoverLease(path)
          && !RECOVERY_POLL.retryUntil(deadline, () -> hdfs.isFileClosed(path))) {
        throw new IOException("HDFS has not yet recovered " + path + " from its last writer");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while recovering " + path);
    }
  }

  void write(byte[] bytes) throws IOException {
    if (bytes.length == 0) {
      return;
    }
    unflushed = true;
    unsynced = true;
    // What a crash cut short is given again, and must not run on from its own first half.
    if (endsInMidLine && bytes[bytes.length - 1] == '\n') {
      out.write('\n');
      size++;
    }
    endsInMidLine = false;
    out.write(bytes);
    size += bytes.length;
  }

  void flush() throws IOException {
    if (unflushed) {
      out.hflush();
      unflushed = false;
      idle.reset().start();
    }
  }

  void sync() throws IOException {
    if (unsynced) {
      out.hsync();
      unsynced = false;
    }
  }

  void close() throws IOException {
    sync();
    out.close();
  }

  /** Lets go after a failure. True if something that was written may not be in the file. */
  boolean abandon() {
    IOUtils.closeStream(out);
    return unsynced;
  }

  long size() {
    return size;
  }

  long idleMillis() {
    return idle.elapsed().toMillis();
  }
}
