package io.logloom.store.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OpenFilesTest {
  private long nanos;
  private final Ticker ticker =
      new Ticker() {
        @Override
        public long read() {
          return nanos;
        }
      };
  private final Set<Stream> open = new HashSet<>();
  private final OpenFiles<Stream> files = new OpenFiles<>(path -> new Stream(), ticker);

  @Test
  void readersShareAStreamUntilItExpires() throws IOException {
    Stream first = read("file");
    assertThat(read("file")).isSameAs(first);
    assertThat(open).containsExactly(first);

    nanos += OpenFiles.LIFETIME.toNanos();
    files.closeExpired();

    assertThat(open).isEmpty();
    assertThat(read("file")).isNotSameAs(first);
  }

  @Test
  void aStreamIsNotClosedUnderItsReader() throws IOException {
    Stream second;
    try (OpenFiles.Use<Stream> use = files.use("file")) {
      files.forget("file");
      second = read("file");
      assertThat(open).containsExactlyInAnyOrder(use.stream(), second);
    }
    assertThat(open).containsExactly(second);
  }

  @Test
  void onlySoManyStayOpen() throws IOException {
    for (int file = 0; file < 2 * OpenFiles.MAX_FILES; file++) {
      read("file" + file);
    }
    assertThat(open).hasSizeBetween(1, OpenFiles.MAX_FILES);

    files.forgetAll();
    assertThat(open).isEmpty();
  }

  private Stream read(String path) throws IOException {
    try (OpenFiles.Use<Stream> use = files.use(path)) {
      return use.stream();
    }
  }

  private final class Stream implements Closeable {
    Stream() {
      open.add(this);
    }

    @Override
    public void close() {
      assertThat(open.remove(this)).as("It is closed once").isTrue();
    }
  }
}
