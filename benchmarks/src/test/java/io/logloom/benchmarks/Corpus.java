package io.logloom.benchmarks;

import io.logloom.record.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Events to measure with, in the order of their times. */
public record Corpus(String name, List<CorpusEvent> lines) {
  /** Ends one message in every 200,000. */
  public static final String RARE_WORD = "zebrafinch";

  static final int GENERATED_EVENTS = 2_000_000;

  /** In a message, {@code #n} stands for a number of n digits and {@code @} for an address. */
  private static final List<String> TEMPLATES =
      List.of(
          "INFO|storage.BlockWriter|Wrote block blk_#9#9 of #8 bytes to /@:9866 in #3 ms",
          "INFO|storage.BlockWriter|Pipeline for blk_#9#9 closed, next replica is /@:9866",
          "INFO|storage.BlockReport|Reported #4 blocks on volume /data/#1/dfs to the name service",
          "INFO|scheduler.TaskRunner|Started task #3.0 of stage #2.0 (id #5) with #4 bytes of input",
          "INFO|scheduler.TaskRunner|Finished task #3.0 of stage #2.0 (id #5) and sent its result",
          "INFO|scheduler.Progress|Attempt attempt_1798675200000_0042_m_000#3_0 is 0.#4 complete",
          "INFO|cache.PartitionCache|Found partition rdd_#2_#2 in local memory",
          "INFO|net.ConnectionPool|Accepted a connection from /@:#5",
          "DEBUG|net.Heartbeat|Sent a heartbeat to the coordinator",
          "WARN|net.ConnectionPool|The connection to /@:8020 was lost; trying again in #2 seconds",
          "WARN|net.ConnectionPool|Connection broken during a broadcast; terminating the session",
          "ERROR|scheduler.TaskRunner|Task #3.0 of stage #2.0 failed: the lease has expired");

  /** Reads {@code corpus.tsv}: millis, program, host, level, thread, logger and message. */
  public static Corpus read(Path directory, int events) throws IOException {
    Path file = directory.resolve("corpus.tsv");
    try (Stream<String> rows = Files.lines(file)) {
      return new Corpus(
          file.toString(),
          rows.limit(events)
              .map(row -> row.split("\t", 7))
              .map(
                  cells ->
                      new CorpusEvent(
                          Long.parseLong(cells[0]),
                          cells[1].intern(),
                          cells[2].intern(),
                          Level.valueOf(cells[3]),
                          cells[4].intern(),
                          cells[5].intern(),
                          cells[6],
                          "",
                          Map.of()))
              .toList());
    }
  }

  /** Four programs on four hosts each, always the same. */
  public static Corpus generate(int events) {
    Random random = new Random(1);
    Pattern variable = Pattern.compile("#\\d|@");
    List<String[]> templates = TEMPLATES.stream().map(template -> template.split("\\|")).toList();
    List<CorpusEvent> lines = new ArrayList<>();
    long millis = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();
    for (int i = 0; i < events; i++) {
      millis += random.nextInt(4);
      String[] template = templates.get(random.nextInt(templates.size()));
      String message =
          variable.matcher(template[2]).replaceAll(found -> valueOf(found.group(), random));
      lines.add(
          new CorpusEvent(
              millis,
              ("program" + random.nextInt(4)).intern(),
              ("node" + random.nextInt(4)).intern(),
              Level.valueOf(template[0]),
              ("worker-" + random.nextInt(8)).intern(),
              template[1],
              i % 200_000 == 100_000 ? message + " " + RARE_WORD : message,
              "",
              Map.of()));
    }
    return new Corpus("generated", lines);
  }

  public int size() {
    return lines.size();
  }

  public Corpus first(int events) {
    return new Corpus(name, lines.subList(0, Math.min(events, size())));
  }

  public Corpus as(InputShape shape) {
    return view(shape.toString(), index -> shape.change(lines.get(index), index));
  }

  /** As if one program had logged it all. */
  public Corpus of(String program) {
    return view(name, index -> lines.get(index).withSource(program, lines.get(index).host()));
  }

  /** Its lines are made each time they are read. */
  private Corpus view(String title, IntFunction<CorpusEvent> line) {
    return new Corpus(
        title,
        new AbstractList<>() {
          @Override
          public CorpusEvent get(int index) {
            return line.apply(index);
          }

          @Override
          public int size() {
            return lines.size();
          }
        });
  }

  /** Writes a file for each program, with the {@link CorpusEvent#text} of its events. */
  public List<Path> writeLogs(Path directory) throws IOException {
    Map<Path, StringBuilder> files = new TreeMap<>();
    for (CorpusEvent line : lines) {
      files
          .computeIfAbsent(directory.resolve(line.program() + ".log"), file -> new StringBuilder())
          .append(line.text())
          .append('\n');
    }
    for (Map.Entry<Path, StringBuilder> file : files.entrySet()) {
      Files.writeString(file.getKey(), file.getValue());
    }
    return List.copyOf(files.keySet());
  }

  private static String valueOf(String variable, Random random) {
    return variable.equals("@")
        ? "10.0." + random.nextInt(4) + "." + random.nextInt(128)
        : Integer.toString(random.nextInt((int) Math.pow(10, variable.charAt(1) - '0')));
  }
}
