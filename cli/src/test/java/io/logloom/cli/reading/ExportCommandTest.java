package io.logloom.cli.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ExportCommandTest {
  @TempDir Path out;
  @TempDir Path elsewhere;

  @ParameterizedTest
  @ValueSource(strings = {"../c/f", "h/../f", "h/c/..", "/h/c/f", "h/c/f/", "h/c", "h\\..\\x/c/f"})
  void aNameThatCouldLeadElsewhereIsRefused(String name) {
    assertThatThrownBy(() -> unpack(name)).hasMessageContaining("unexpected name");
    assertThat(out).isEmptyDirectory();
  }

  @Test
  void noLinkInTheDirectoryIsFollowed() throws IOException {
    Files.createSymbolicLink(out.resolve("linked"), elsewhere);
    Path file = Files.createDirectories(out.resolve("h/c")).resolve("%2E.");
    Files.createSymbolicLink(file, elsewhere.resolve("f"));

    unpack("h/c/%2E.");
    assertThatThrownBy(() -> unpack("linked/c/f")).hasMessageContaining("linked");

    assertThat(file).hasContent("x");
    assertThat(elsewhere).isEmptyDirectory();
  }

  private void unpack(String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry(name));
      zip.write('x');
    }
    ExportCommand command = new ExportCommand();
    command.out = out;
    command.unpack(new ByteArrayInputStream(bytes.toByteArray()));
  }
}
