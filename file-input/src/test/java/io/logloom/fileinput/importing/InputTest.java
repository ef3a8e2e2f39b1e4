package io.logloom.fileinput.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputTest {
  @Test
  void aLinkInADirectoryIsFollowedOnlyToItsOwnersFiles(@TempDir Path logs, @TempDir Path elsewhere)
      throws IOException {
    Files.createSymbolicLink(logs.resolve("a.log"), Files.writeString(elsewhere.resolve("a"), "a"));
    Path link = Files.createSymbolicLink(logs.resolve("b.log"), anothersFile(elsewhere));

    List<Input> found = Input.localFilesAt(logs);

    assertThat(found).hasSize(2);
    assertThat(found.get(0).opener().open()).hasContent("a");
    assertThatThrownBy(found.get(1).opener()::open).hasMessageContaining("another user's file");
    assertThat(Input.localFilesAt(link)).singleElement().extracting(Input::uri).isNotNull();
  }

  /** Only root can give a file away, and only others find one ready. */
  private static Path anothersFile(Path directory) throws IOException {
    if (!System.getProperty("user.name").equals("root")) {
      return Path.of("/bin/sh");
    }
    return Files.setAttribute(Files.writeString(directory.resolve("b"), "b"), "unix:uid", 65_534);
  }
}
