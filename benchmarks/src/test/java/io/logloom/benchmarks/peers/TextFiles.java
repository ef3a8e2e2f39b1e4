package io.logloom.benchmarks.peers;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Counts the lines in a directory of growing files, which their names may say are compressed. */
final class TextFiles {
  private final CompressionCodecFactory codecs = new CompressionCodecFactory(new Configuration());
  private final Map<Path, Long> bytesRead = new HashMap<>();
  private final Path directory;
  private long lines;

  TextFiles(Path directory) {
    this.directory = directory;
  }

  /** Reads only what is new, so a compressed file must be at the end of one of its batches. */
  long lines() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        long start = bytesRead.getOrDefault(file, 0L);
        long end = Files.size(file);
        if (end > start) {
          count(MoreFiles.asByteSource(file).slice(start, end - start), file);
          bytesRead.put(file, end);
        }
      }
    }
    return lines;
  }

  private void count(ByteSource bytes, Path file) throws IOException {
    CompressionCodec codec = codecs.getCodec(new org.apache.hadoop.fs.Path(file.toUri()));
    byte[] buffer = new byte[1 << 16];
    try (InputStream stored = bytes.openBufferedStream();
        InputStream text = codec == null ? stored : codec.createInputStream(stored)) {
      for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
        for (int i = 0; i < length; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
        }
      }
    }
  }
}
