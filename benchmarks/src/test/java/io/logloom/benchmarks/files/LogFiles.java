package io.logloom.benchmarks.files;

import com.google.common.collect.Lists;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.core.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** A directory of log files, and how many events they hold. */
record LogFiles(Path directory, long events) {
  static LogFiles plain(Corpus corpus, Path directory) throws IOException {
    corpus.writeLogs(directory);
    return new LogFiles(directory, corpus.size());
  }

  static LogFiles gzipped(Corpus corpus, Path directory) throws IOException {
    for (Path log : corpus.writeLogs(directory)) {
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(log + ".gz")))) {
        Files.copy(log, out);
      }
      Files.delete(log);
    }
    return new LogFiles(directory, corpus.size());
  }

  static LogFiles jsonLines(Corpus corpus, Path directory) throws IOException {
    try (Writer out = Files.newBufferedWriter(directory.resolve("events.jsonl"))) {
      for (CorpusEvent line : corpus.lines()) {
        out.write(
            Json.MAPPER
                    .createObjectNode()
                    .put("timestamp", Instant.ofEpochMilli(line.millis()).toString())
                    .put("level", line.level().name())
                    .put("thread", line.thread())
                    .put("logger", line.logger())
                    .put("message", line.message())
                + "\n");
      }
    }
    return new LogFiles(directory, corpus.size());
  }

  /** A {@code syslog} for each container, as on a NodeManager's disk. */
  static LogFiles ofContainers(Corpus corpus, int eventsEach, Path directory) throws IOException {
    int containers = 0;
    for (List<CorpusEvent> lines : Lists.partition(corpus.lines(), eventsEach)) {
      Path container =
          directory.resolve("container_1798675200000_0042_01_%06d".formatted(++containers));
      Files.write(
          Files.createDirectory(container).resolve("syslog"),
          lines.stream().map(CorpusEvent::text).toList());
    }
    return new LogFiles(directory, corpus.size());
  }

  /** The same files under further names, which takes no further space. */
  LogFiles times(int times, Path elsewhere) throws IOException {
    for (Path file : files()) {
      for (int copy = 0; copy < times; copy++) {
        Files.createLink(elsewhere.resolve("copy" + copy + "-" + file.getFileName()), file);
      }
    }
    return new LogFiles(elsewhere, times * events);
  }

  List<Path> files() throws IOException {
    try (var files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }
}
