package io.logloom.fileinput.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportInputTest {
  @Test
  void aLinkInADirectoryIsFollowedOnlyToItsOwnersFiles(@TempDir Path logs, @TempDir Path elsewhere)
      throws IOException {
    Files.createSymbolicLink(logs.resolve("a.log"), Files.writeString(elsewhere.resolve("a"), "a"));
    Path link = Files.createSymbolicLink(logs.resolve("b.log"), anothersFile(elsewhere));

    List<ImportInput> found = ImportInput.localFilesAt(logs);

    assertThat(found).hasSize(2);
    assertThat(found.get(0).opener().get()).hasContent("a");
    assertThatThrownBy(found.get(1).opener()::get).hasMessageContaining("another user's file");
    assertThat(ImportInput.localFilesAt(link))
        .singleElement()
        .extracting(ImportInput::uri)
        .isNotNull();
  }

  /** Only root can make a file of another user. Other users take one of root's. */
  private static Path anothersFile(Path directory) throws IOException {
    if (!System.getProperty("user.name").equals("root")) {
      return Path.of("/bin/sh");
    }
    return Files.setAttribute(Files.writeString(directory.resolve("b"), "b"), "unix:uid", 65_534);
  }
}
