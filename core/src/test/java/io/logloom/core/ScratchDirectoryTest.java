package io.logloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchDirectoryTest {
  @Test
  void closingDeletesItsFilesButNotThoseThatItLinksTo(@TempDir Path other) throws IOException {
    Path kept = Files.createFile(other.resolve("kept"));
    ScratchDirectory scratch = ScratchDirectory.create("logloom-test-");
    Path nested = Files.createDirectory(scratch.path().resolve("nested"));
    Files.createSymbolicLink(nested.resolve("link"), other);

    scratch.close();
    scratch.close();

    assertThat(scratch.path()).doesNotExist();
    assertThat(kept).exists();
  }
}
