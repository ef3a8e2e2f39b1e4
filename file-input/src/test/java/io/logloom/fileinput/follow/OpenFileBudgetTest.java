package io.logloom.fileinput.follow;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OpenFileBudgetTest extends WithFollower {
  @Test
  void keepsNoMoreFilesOpenThanItMayAndGivesThePlacesOfQuietOnesToOthers() throws IOException {
    maxOpenFiles = 3;
    restart();
    for (int i = 0; i < 10; i++) {
      append(logs.resolve(i + ".log"), HEADER + "live " + i + "\n");
      append(copy("" + (i + 1)), HEADER + "copy " + i + "\n");
    }
    follower.scan(watches, now, problems::add);
    assertThat(openLogs()).isEqualTo(3);
    settle();
    assertThat(openLogs()).isEqualTo(3);
    assertThat(cluster.messages()).hasSize(20).doesNotHaveDuplicates();

    now = now.plusSeconds(120);
    round();
    assertThat(openLogs()).isZero();
    append(log, HEADER + "new\n");
    round();
    assertThat(openLogs()).isOne();
  }

  @Test
  void deletedFileStaysOpenInACrowdAndOneThatCouldNotIsReported() throws IOException {
    maxOpenFiles = 1;
    restart();
    append(log, "kept\n");
    follower.scan(watches, now, problems::add);
    Files.delete(log);
    Path crowded = logs.resolve("crowded.log");
    append(crowded, "lost\n");
    follower.scan(watches, now, problems::add);
    Files.delete(crowded);
    settle();
    now = now.plusSeconds(120);
    round();

    assertThat(cluster.messages()).containsExactly("kept");
    assertThat(problems)
        .singleElement()
        .asString()
        .contains(crowded + " was removed with up to 5 bytes unsent");
  }

  private long openLogs() throws IOException {
    long open = 0;
    for (File descriptor : requireNonNull(new File("/proc/self/fd").listFiles())) {
      open += descriptor.getCanonicalFile().toPath().startsWith(logs.toRealPath()) ? 1 : 0;
    }
    return open;
  }
}
