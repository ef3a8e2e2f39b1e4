package io.logloom.cli.files;

import io.logloom.client.JsonObject;
import io.logloom.record.StreamId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The master's notes on file sources: the little that cannot be told from a file itself. */
public interface Ledger {
  /**
   * What is known of a source.
   *
   * @param partition where the source's events go, also after partitions have been added
   * @param open see {@link OpenEvents#toPairs}
   */
  record Entry(StreamId stream, long source, int partition, List<Long> open) {
    public static Optional<Entry> first(StreamId stream, JsonObject answer) {
      return answer.objects("files").stream()
          .findFirst()
          .map(
              file ->
                  new Entry(
                      stream,
                      file.number("source"),
                      (int) file.number("partition"),
                      file.texts("open").stream().map(Long::valueOf).toList()));
    }

    /** A stream has no control characters. */
    private String escapedStream() {
      return stream.toString().replace("\\", "\\\\").replace("\"", "\\\"");
    }

    public static String toJson(List<Entry> entries) {
      return entries.stream()
          .map(
              entry ->
                  "{\"stream\":\"%s\",\"source\":%s,\"partition\":%s,\"open\":%s}"
                      .formatted(entry.escapedStream(), entry.source, entry.partition, entry.open))
          .collect(Collectors.joining(",", "{\"files\":[", "]}"));
    }
  }

  Optional<Entry> find(StreamId stream, long source);

  /** Adds to what is known, perhaps a little later. */
  void note(Entry entry);
}
