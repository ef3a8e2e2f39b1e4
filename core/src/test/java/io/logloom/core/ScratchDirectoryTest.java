package io.logloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchDirectoryTest {
  @Test
  void onlyThoseOfProcessesThatHaveEndedAreAbandoned(@TempDir Path parent) throws IOException {
    // Above the highest id that Linux gives a process.
    Path abandoned = Files.createDirectory(parent.resolve("logloom-tail-pid5000000-1"));
    Files.writeString(abandoned.resolve("file"), "events");
    Path other = Files.createDirectory(parent.resolve("other-pid5000000-1"));
    try (ScratchDirectory inUse = ScratchDirectory.create(parent, "tail")) {
      ScratchDirectory.deleteAbandoned(parent);

      assertThat(MoreFiles.listFiles(parent)).containsExactlyInAnyOrder(inUse.path(), other);
    }
  }
}
