package io.logloom.fileinput.identify;

import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.registry.Fingerprint;
import io.logloom.fileinput.registry.Fingerprint.Match;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.Fingerprinter;
import io.logloom.record.Source;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;

/**
 * A file that is about to be sent, as the {@link SourceResolver} needs it.
 *
 * @param source without an id
 * @param namesOrigin whether its name or content says where it was written, so that a copy in
 *     another directory is the same file
 * @param siblings the other files in its directory that have the same unrotated name
 */
public record LogFile(
    Source source,
    boolean namesOrigin,
    FileStamp stamp,
    Content content,
    Supplier<List<Sibling>> siblings) {

  /** A file's events, which can be read any number of times. */
  public interface Content {
    /** Reads from the start. It may stop once the output {@link FileOutput#hasEnough}. */
    void readInto(FileOutput output) throws IOException;

    /** Whether it begins with all the lines of a fingerprint. */
    default boolean beginsWith(Source source, Fingerprint earlier) throws IOException {
      return LogFile.compare(this, source, List.of(earlier)).matchOf(earlier) == Match.BEGINS_WITH;
    }
  }

  /** A live file or a rotated copy. */
  public record Sibling(FileStamp stamp, Content content) {}

  static Fingerprinter compare(Content content, Source source, Collection<Fingerprint> earlier)
      throws IOException {
    FileOutput output = FileOutput.comparing(source, earlier);
    if (!output.hasEnough()) {
      content.readInto(output);
    }
    return output.fingerprinter();
  }
}
