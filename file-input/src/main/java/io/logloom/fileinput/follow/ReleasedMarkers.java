package io.logloom.fileinput.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.logloom.fileinput.text.TextReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Reads the markers of version 1, which say by time which events a JVM has shipped. */
final class ReleasedMarkers {
  private static final int MAX_BYTES = 64 * 1024;

  /** An appender touches its marker more often than this. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** What a JVM prints without {@code System.out}: crash reports, GC logs and thread dumps. */
  private static final Pattern JVM_OUTPUT =
      Pattern.compile(
          "#|(\\S+: ){0,2}\\[(Full )?GC|(\\[[^\\]]*\\])+\\[gc|Full thread dump|\"[^\"]*\" .*(prio|tid)=|\\s*java\\.lang\\.Thread\\.State: ");

  private static final int MATCHED_BYTES = 200;

  private record Span(long fromNanos, long untilNanos) {}

  private ReleasedMarkers() {}

  /** The events of a log that must not be sent again. */
  static TextReader.Exclusion exclusionOf(Path log, List<Path> markers) throws IOException {
    List<Span> spans = new ArrayList<>();
    for (Path marker : markers) {
      List<String> lines = linesOf(marker);
      if (lines.contains("printed=" + log.getFileName())) {
        return (epochNanos, text) ->
            text == null || !JVM_OUTPUT.matcher(text.beginning(MATCHED_BYTES)).lookingAt();
      } else if (lines.contains("logged=" + log.getFileName())) {
        addSpan(marker, lines, spans);
      }
    }
    return spans.isEmpty()
        ? TextReader.Exclusion.NONE
        : (epochNanos, text) ->
            spans.stream()
                .anyMatch(span -> span.fromNanos <= epochNanos && epochNanos <= span.untilNanos);
  }

  /** Empty for a marker of another version. */
  private static List<String> linesOf(Path marker) throws IOException {
    if (!Files.isRegularFile(marker, NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(marker, NOFOLLOW_LINKS)) {
      List<String> lines = new String(in.readNBytes(MAX_BYTES), UTF_8).lines().toList();
      return lines.contains("version=1") ? lines : List.of();
    }
  }

  private static void addSpan(Path marker, List<String> lines, List<Span> spans)
      throws IOException {
    long until = Files.getLastModifiedTime(marker).to(TimeUnit.NANOSECONDS) + GRACE.toNanos();
    for (String line : lines) {
      if (line.matches("from=\\d{1,15}")) {
        // Some layouts have only whole seconds.
        long seconds = Long.parseLong(line.substring("from=".length())) / 1000;
        spans.add(new Span(TimeUnit.SECONDS.toNanos(seconds), until));
      }
    }
  }
}
