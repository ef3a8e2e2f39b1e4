package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.DecodedEvent;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The events that an import would send, with times in UTC. */
final class Parsed {
  private Parsed() {}

  static List<DecodedEvent> text(String text) throws IOException {
    return bytes(text.getBytes(UTF_8), UTF_8);
  }

  static List<DecodedEvent> bytes(byte[] content, Charset encoding) throws IOException {
    return file(LogFile.copyOf(new ByteArrayInputStream(content), encoding));
  }

  static List<DecodedEvent> file(LogFile file) throws IOException {
    try (file) {
      MarkedStream counter =
          new MarkedStream(List.of()) {
            @Override
            void take(byte[] bytes, int from, int to) {}

            @Override
            void reach(long mark) {}
          };
      file.copyTo(counter);
      List<DecodedEvent> events = new ArrayList<>();
      Source source = new Source(1, StreamId.parse("a/b/c"));
      new FileEncoder(file, source, List.of(counter.length()), ZoneOffset.UTC)
          .run(record -> events.addAll(DecodedEvent.allOf(record)));
      return events;
    }
  }
}
