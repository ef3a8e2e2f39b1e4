package io.logloom.fileinput.importing;

import io.logloom.fileinput.FileNames;
import io.logloom.record.Source;
import io.logloom.record.YarnId;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.time.Instant;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.file.tfile.BoundedRangeFileInputStream;
import org.apache.hadoop.io.file.tfile.Compression;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.ContainerLogsReader;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogKey;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat.LogReader;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedFileLogMeta;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedLogsMeta;

/** Reads YARN's aggregated logs: one file with an application's container logs from one node. */
final class AggregatedLogs {
  private static final int BUFFER_BYTES = 64 * 1024;

  static {
    // An indexed file's footer is a serialized Java object, and a job's user can write that file.
    // So limit the classes that it can load.
    if (ObjectInputFilter.Config.getSerialFilter() == null) {
      ObjectInputFilter.Config.setSerialFilter(
          ObjectInputFilter.Config.createFilter(
              "maxdepth=16;maxarray=1000000;java.util.*;java.lang.*;org.apache.hadoop.yarn.**;!*"));
    }
  }

  private AggregatedLogs() {}

  static void readTFile(ImportInput input, ImportOutput destination) throws IOException {
    try (LogReader file = new LogReader(new Configuration(), pathOf(input));
        TemporaryFile copy = new TemporaryFile()) {
      LogKey container = new LogKey();
      for (DataInputStream logs; (logs = file.next(container)) != null; ) {
        ContainerLogsReader log = new ContainerLogsReader(logs);
        for (String name; (name = log.nextLog()) != null; ) {
          send(input, container + "/" + name, input.modified(), log, copy, destination);
        }
      }
    } catch (RuntimeException e) {
      throw ReaderFailures.of("an aggregated log", e);
    }
  }

  static void readIndexed(ImportInput input, ImportOutput destination) throws IOException {
    Configuration configuration = new Configuration();
    Path path = pathOf(input);
    try (FSDataInputStream file = path.getFileSystem(configuration).open(path);
        TemporaryFile copy = new TemporaryFile()) {
      var controller = new LogAggregationIndexedFileController();
      controller.initialize(configuration, "IFile");
      ApplicationId application = ApplicationId.fromString(YarnId.applicationIn(input.path()));
      IndexedLogsMeta index = controller.loadIndexedLogsMeta(path, -1, application);
      if (index == null) {
        throw new IOException("it is an aggregated log that has no index yet");
      }
      Compression.Algorithm codec =
          Compression.getCompressionAlgorithmByName(index.getCompressName());
      for (var upload : index.getLogMetas()) {
        for (var container : upload.getLogMetas().entrySet()) {
          for (IndexedFileLogMeta log : container.getValue()) {
            String name = container.getKey() + "/" + log.getFileName();
            Instant modified = Instant.ofEpochMilli(log.getLastModifiedTime());
            InputStream packed =
                new BoundedRangeFileInputStream(
                    file, log.getStartIndex(), log.getFileCompressedSize());
            Decompressor decompressor = codec.getDecompressor();
            InputStream text = codec.createDecompressionStream(packed, decompressor, BUFFER_BYTES);
            InputStream bounded =
                BoundedInputStream.builder()
                    .setInputStream(text)
                    .setMaxCount(log.getFileSize())
                    .get();
            send(input, name, modified, bounded, copy, destination);
            codec.returnDecompressor(decompressor);
          }
        }
      }
    } catch (RuntimeException e) {
      throw ReaderFailures.of("an aggregated log", e);
    }
  }

  private static void send(
      ImportInput input,
      String name,
      Instant modified,
      InputStream text,
      TemporaryFile copy,
      ImportOutput destination)
      throws IOException {
    // The name is host_port, followed by a time if logs are aggregated while the job runs.
    String host = FileNames.nameIn(input.path()).replaceFirst("(_\\d+){1,2}(\\.tmp)?$", "");
    Source source = destination.names().sourceOf("/" + name, host);
    copy.clear();
    try {
      text.transferTo(copy.output());
    } finally {
      destination.sendPart(source, modified, copy, destination.settings());
    }
  }

  private static Path pathOf(ImportInput input) throws IOException {
    if (input.uri() == null) {
      throw new IOException("an aggregated log cannot be read from a pipe; give its path");
    }
    return new Path(input.uri());
  }
}
