package io.logloom.store.storage;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Sets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.crypto.CryptoOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSOutputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A new file in HDFS. Each call runs on another thread, while the caller's looks for a silent
 * DataNode in the pipeline. If there is one, a small file is written anew without it, and a large
 * one fails.
 *
 * <p>A shorter timeout would not do. The client would give up before the DataNodes that wait for
 * the silent one, and blame the first of those.
 */
final class HadoopOutput extends OutputStream {
  private static final int MAX_KEPT_BYTES = 1 << 20;
  private static final int MAX_REWRITES = 3;

  private interface Call {
    void on(FSDataOutputStream out) throws IOException;
  }

  private final FileSystem fileSystem;
  private final Path path;
  private final FsPermission permissions;
  private final DataNodes dataNodes;
  private final ExecutorService background;
  private final Set<DatanodeInfo> waitedFor = ConcurrentHashMap.newKeySet();
  private FSDataOutputStream out;
  private @Nullable ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private @Nullable Throwable failure;
  private int rewrites;
  private boolean closed;

  HadoopOutput(
      FileSystem fileSystem,
      Path path,
      FsPermission permissions,
      DataNodes dataNodes,
      ExecutorService background)
      throws IOException {
    this.fileSystem = fileSystem;
    this.path = path;
    this.permissions = permissions;
    this.dataNodes = dataNodes;
    this.background = background;
    this.out = create();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    run(
        file -> {
          file.write(bytes, offset, length);
          avoidDroppedNodes(file);
        });
    if (kept != null && length <= MAX_KEPT_BYTES - kept.size()) {
      kept.write(bytes, offset, length);
    } else {
      kept = null;
    }
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    run(
        file -> {
          file.hsync();
          avoidDroppedNodes(file);
          file.close();
        });
  }

  private FSDataOutputStream create() throws IOException {
    FSDataOutputStreamBuilder<?, ?> builder =
        fileSystem.createFile(path).overwrite(false).permission(permissions);
    if (builder instanceof HdfsDataOutputStreamBuilder hdfs) {
      // Erasure-coded files ignore hsync, and hsync covers earlier blocks only with syncBlock.
      hdfs.replicate().syncBlock();
    }
    return builder.build();
  }

  private void run(Call call) throws IOException {
    if (failure == null) {
      try {
        runAvoidingSilentNodes(call);
        return;
      } catch (IOException e) {
        failure = e;
        // Over quota, every retry would otherwise leave an empty file.
        IOUtils.cleanupWithLogger(null, this::discard);
      }
    }
    // The same exception twice would turn a try-with-resources into an IllegalArgumentException.
    throw new IOException(failure.getMessage(), failure);
  }

  private void runAvoidingSilentNodes(Call call) throws IOException {
    for (List<DatanodeInfo> silent = await(call); !silent.isEmpty(); ) {
      if (kept == null || ++rewrites > MAX_REWRITES) {
        throw new IOException("DataNode " + silent.get(0).getXferAddr() + " does not answer");
      }
      byte[] earlier = kept.toByteArray();
      discard();
      out = create();
      silent =
          await(
              file -> {
                file.write(earlier);
                call.on(file);
              });
    }
  }

  /** Returns no nodes once the call is done, or the silent ones for which it was given up. */
  private List<DatanodeInfo> await(Call call) throws IOException {
    FSDataOutputStream file = out;
    Future<?> running =
        background.submit(
            () -> {
              call.on(file);
              return null;
            });
    try {
      while (!endsInTime(running)) {
        List<DatanodeInfo> pipeline = dataNodes.pipelineOf(path.getName());
        List<DatanodeInfo> silent = dataNodes.findSilent(pipeline);
        if (!silent.isEmpty() && !running.isDone()) {
          waitedFor.clear();
          return silent;
        }
        waitedFor.addAll(pipeline);
      }
      return List.of();
    } finally {
      running.cancel(true);
    }
  }

  private boolean endsInTime(Future<?> running) throws IOException {
    try {
      running.get(DataNodes.PROBE_TIMEOUT.toMillis(), MILLISECONDS);
      return true;
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while writing " + path);
    }
  }

  /** A node that answers probes but takes no data is found by HDFS, which goes on without it. */
  private void avoidDroppedNodes(FSDataOutputStream file) {
    OutputStream plain =
        file.getWrappedStream() instanceof CryptoOutputStream encrypting
            ? encrypting.getWrappedStream()
            : file.getWrappedStream();
    DatanodeInfo[] left = plain instanceof DFSOutputStream hdfs ? hdfs.getPipeline() : null;
    if (left != null) {
      dataNodes.avoid(Sets.difference(waitedFor, Set.of(left)));
      waitedFor.clear();
    }
  }

  /** Closing may wait for the silent node, and can no longer touch a file of this name. */
  private void discard() throws IOException {
    FSDataOutputStream abandoned = out;
    try {
      fileSystem.delete(path, false);
    } finally {
      background.execute(() -> IOUtils.cleanupWithLogger(null, abandoned));
    }
  }
}
