package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Begins with the positions, records and registry entries of 0.1.0's agent on the host "here". */
class ReleasedPositionsTest extends WithFollower {
  private static final int SENT = 300 + 200 + 1;

  @BeforeEach
  void load() throws IOException {
    append(copy("1"), lines("", 0, 300));
    append(log, lines("", 0, 200));
    append(logs.resolve("one.log"), lines(HEADER, 0, 1));
    loadPosition("shop.log");
    loadPosition("one.log");
    cluster.loadReleased("agent");
    host = "here";
    restart();
  }

  @Test
  void goesOnWithoutLosingOrRepeating() throws IOException {
    settle();
    assertThat(cluster.events()).hasSize(SENT);

    append(log, lines("", 200, 250));
    append(logs.resolve("one.log"), lines(HEADER, 1, 2));
    settle();
    restart();
    append(log, lines("", 250, 300));
    settle();
    assertThat(cluster.events()).hasSize(SENT + 101);

    Files.move(log, copy("2"));
    append(log, lines("", 0, 300));
    settle();
    assertThat(cluster.events()).hasSize(SENT + 401);
    assertThat(problems).isEmpty();
  }

  private void loadPosition(String name) throws IOException {
    try (InputStream saved = getClass().getResourceAsStream("/released/" + name + ".position")) {
      String text = new String(saved.readAllBytes(), UTF_8);
      for (Path file : List.of(copy("1"), log, logs.resolve("one.log"))) {
        String key = ListedFile.keyOf(Files.readAttributes(file, BasicFileAttributes.class));
        text = text.replace("KEY OF " + file.getFileName() + '"', key + '"');
      }
      UUID id = UUID.nameUUIDFromBytes(logs.resolve(name).toString().getBytes(UTF_8));
      Files.writeString(state.resolve(id + ".position"), text);
    }
  }
}
