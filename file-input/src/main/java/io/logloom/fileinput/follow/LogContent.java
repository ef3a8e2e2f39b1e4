package io.logloom.fileinput.follow;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.LogFile;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Source;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** Reads a log's files from their start, to identify them. */
record LogContent(Source source, FileSettings settings) {
  LogFile.Content of(OpenFile file) {
    return output -> {
      try (InputStream text = file.from(0)) {
        new TextReader(output, settings, ResumePoint.START, Instant::now).readAll(text);
      }
    };
  }

  LogFile.Content of(ListedFile file) {
    return output -> {
      try (OpenFile open = OpenFile.open(file)) {
        of(open).readInto(output);
      }
    };
  }

  /** Whether the file begins with every line that has been read. */
  boolean hasAllOf(SentPosition read, OpenFile file) throws IOException {
    return of(file).beginsWith(source, read.resumePoint().fingerprint());
  }

  boolean isOfOneRun() {
    return SourceIds.isOfOneRun(source);
  }
}
