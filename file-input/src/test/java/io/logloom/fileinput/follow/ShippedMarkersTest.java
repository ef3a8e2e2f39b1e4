package io.logloom.fileinput.follow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A directory's listing is remembered, but never hides a marker. */
class ShippedMarkersTest {
  private static final Instant NOW = Instant.parse("2024-03-01T00:00:00Z");

  private final ShippedMarkers markers = new ShippedMarkers(NOW);

  @TempDir Path logs;

  @Test
  void markerInADirectoryThatWasQuietIsSeen() throws IOException {
    Files.setLastModifiedTime(logs, FileTime.fromMillis(0));
    assertThat(isShipped()).isFalse();
    mark();
    assertThat(isShipped()).isTrue();
  }

  @Test
  void markerThatLeavesTheDirectorysTimeAsItWasIsSeen() throws IOException {
    FileTime recent = FileTime.from(NOW);
    Files.setLastModifiedTime(logs, recent);
    assertThat(isShipped()).isFalse();
    mark();
    Files.setLastModifiedTime(logs, recent);
    assertThat(isShipped()).isTrue();
  }

  private void mark() throws IOException {
    Files.writeString(logs.resolve(".logloom-shipped-1"), "version=1\nprinted=stdout\n");
  }

  private boolean isShipped() throws IOException {
    return markers.of(logs.resolve("stdout")).excludes(1, null);
  }
}
