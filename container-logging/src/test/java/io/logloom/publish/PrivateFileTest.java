package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PrivateFileTest {
  @TempDir Path directory;

  @Test
  void replacesAFileThatOthersCouldRead() throws IOException {
    Path file = Files.writeString(directory.resolve("token"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));

    PrivateFile.write(file, new byte[] {1, 2});

    assertThat(file).hasBinaryContent(new byte[] {1, 2});
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(directory.toFile().list()).containsExactly("token");
  }

  @Test
  void leavesNothingBehindIfItFails() throws IOException {
    Path inTheWay = Files.createDirectory(directory.resolve("token"));

    assertThatIOException().isThrownBy(() -> PrivateFile.write(inTheWay, new byte[1]));

    assertThat(directory.toFile().list()).containsExactly("token");
  }
}
