package io.logloom.fileinput.follow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A directory's listing is remembered, but never hides a marker. */
class ShippedMarkersTest {
  private final ShippedMarkers markers = new ShippedMarkers();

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
    FileTime recent = FileTime.fromMillis(System.currentTimeMillis() + 60_000);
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
