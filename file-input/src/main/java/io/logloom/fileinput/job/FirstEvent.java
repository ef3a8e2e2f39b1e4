package io.logloom.fileinput.job;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Source;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/**
 * How a text begins.
 *
 * @param digest of its first line, as it goes into an id by name
 */
record FirstEvent(long digest, boolean hasTime) {
  private static final int CHUNK_BYTES = 4096;

  static FirstEvent of(Source source, FileSettings settings, IOSupplier<InputStream> text)
      throws IOException {
    FileOutput output = FileOutput.discarding(source);
    TextReader reader = new TextReader(output, settings, ResumePoint.START, () -> Instant.EPOCH);
    List<FirstEvent> found = new ArrayList<>();
    reader.exclude(
        (time, event) -> {
          if (found.isEmpty()) {
            found.add(new FirstEvent(output.firstLine(), output.sent(FileStamp.NONE).hasTimes()));
          }
          return true;
        });
    try (InputStream in = text.get()) {
      byte[] chunk;
      do {
        chunk = in.readNBytes(CHUNK_BYTES);
        reader.write(chunk);
      } while (found.isEmpty() && chunk.length > 0);
    }
    reader.end(true);
    return found.isEmpty() ? new FirstEvent(0, false) : found.get(0);
  }
}
