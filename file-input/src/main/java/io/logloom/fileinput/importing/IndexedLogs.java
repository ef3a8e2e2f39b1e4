package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.AggregatedFormats.SIGNATURE_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;

import io.logloom.fileinput.job.ContainerFile;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.file.tfile.Compression;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedFileLogMeta;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedLogsMeta;
import org.jspecify.annotations.Nullable;

/**
 * An aggregated log in YARN's indexed format, IFile. Each upload appends its files, an index of all
 * uploads so far, the index's length, and the job's signature.
 */
final class IndexedLogs implements AggregatedLog.Format {
  private static final int FOOTER_BYTES = Integer.BYTES + SIGNATURE_BYTES;
  private static final int MAX_INDEX_BYTES = 64 << 20;
  private static final int MAX_FILES = 500_000;

  private final FSDataInputStream in;
  private final FileStatus file;
  private final Queue<AggregatedLog.Listing> listings = new ArrayDeque<>();
  private @Nullable String owner;

  /**
   * @param from the offset before which files are not listed
   */
  IndexedLogs(FileSystem fileSystem, FSDataInputStream in, FileStatus file, String job, long from)
      throws IOException {
    this.in = in;
    this.file = file;
    byte[] signature = AggregatedFormats.signatureOf(job);
    long end = endsAt(file.getLen(), signature) ? file.getLen() : lastGoodEnd(fileSystem);
    if (!endsAt(end, signature)) {
      throw new IOException("it is an aggregated log that has no index yet");
    }
    list(indexBefore(end), from);
  }

  private boolean endsAt(long end, byte[] signature) throws IOException {
    if (end < SIGNATURE_BYTES + FOOTER_BYTES || end > file.getLen()) {
      return false;
    }
    in.seek(end - SIGNATURE_BYTES);
    return Arrays.equals(in.readNBytes(SIGNATURE_BYTES), signature);
  }

  /** Before YARN appends, it notes the file's name and length beside it. Otherwise 0. */
  private long lastGoodEnd(FileSystem fileSystem) throws IOException {
    Path path = file.getPath();
    Path note = new Path(path.getParent(), AggregatedLog.nodeOf(path.getName()) + "-checksum");
    try (FSDataInputStream noted = fileSystem.open(note)) {
      byte[] name = path.getName().getBytes(UTF_8);
      return noted.readInt() == name.length && Arrays.equals(noted.readNBytes(name.length), name)
          ? noted.readLong()
          : 0;
    } catch (FileNotFoundException none) {
      return 0;
    }
  }

  private IndexedLogsMeta indexBefore(long end) throws IOException {
    in.seek(end - FOOTER_BYTES);
    int length = in.readInt();
    if (length < 0 || length > Math.min(MAX_INDEX_BYTES, end - FOOTER_BYTES)) {
      throw new IOException("its index is damaged or over 64 MiB");
    }
    var range = new PackedRange(Compression.Algorithm.NONE, end - FOOTER_BYTES - length, length);
    try (ObjectInputStream index = new IndexInput(range.open(in))) {
      return (IndexedLogsMeta) index.readObject();
    } catch (ClassNotFoundException | ObjectStreamException | EOFException e) {
      throw new IOException("its index is damaged: " + e, e);
    }
  }

  private void list(IndexedLogsMeta index, long from) throws IOException {
    owner = index.getUser();
    Compression.Algorithm codec =
        Compression.getCompressionAlgorithmByName(index.getCompressName());
    Map<String, List<ContainerFile>> earlier = new HashMap<>();
    List<Map.Entry<Long, Supplier<AggregatedLog.Listing>>> all = new ArrayList<>();
    int listed = 0;
    for (var upload : index.getLogMetas()) {
      for (var logs : upload.getLogMetas().entrySet()) {
        // An index can name one list any number of times.
        listed += 1 + logs.getValue().size();
        if (listed > MAX_FILES) {
          throw new IOException("its index lists over 500,000 files");
        }
        List<IndexedFileLogMeta> inOrder =
            logs.getValue().stream()
                .sorted(comparingLong(IndexedFileLogMeta::getStartIndex))
                .toList();
        List<ContainerFile> files = inOrder.stream().map(it -> fileOf(it, codec)).toList();
        List<ContainerFile> before =
            earlier.computeIfAbsent(logs.getKey(), key -> new ArrayList<>());
        int count = before.size();
        if (!files.isEmpty() && inOrder.get(0).getStartIndex() >= from) {
          long start = inOrder.get(0).getStartIndex();
          all.add(
              Map.entry(
                  start,
                  () ->
                      new AggregatedLog.Listing(
                          logs.getKey(), start, files, before.subList(0, count), null)));
        }
        before.addAll(files);
      }
    }
    // Only now, since a view of a list ends when the list grows.
    all.stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(it -> listings.add(it.getValue().get()));
  }

  private ContainerFile fileOf(IndexedFileLogMeta log, Compression.Algorithm codec) {
    long modified = log.getLastModifiedTime();
    return new ContainerFile(
        log.getFileName(),
        log.getFileSize(),
        Instant.ofEpochMilli(modified > 0 ? modified : file.getModificationTime()),
        () -> {
          InputStream plain =
              new PackedRange(codec, log.getStartIndex(), log.getFileCompressedSize()).open(in);
          return new Slice(plain, log.getFileSize(), () -> IOUtils.closeQuietly(plain));
        });
  }

  @Override
  public @Nullable String owner() {
    return owner;
  }

  @Override
  public AggregatedLog.@Nullable Listing next() {
    return listings.poll();
  }

  @Override
  public void close() {}
}
