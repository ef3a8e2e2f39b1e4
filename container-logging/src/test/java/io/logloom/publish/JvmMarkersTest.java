package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.marker.Marker;
import io.logloom.marker.Outbox;
import io.logloom.marker.ShippedOutput;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class JvmMarkersTest {
  @TempDir private Path directory;
  private LogDirectories directories;
  private JvmMarkers markers;
  private Outbox outbox;

  @BeforeEach
  void runInAContainer() {
    directories =
        new LogDirectories(Map.of("CONTAINER_ID", "", "LOG_DIRS", directory.toString()), null);
    markers = new JvmMarkers(directories, problem -> {});
    Backlog backlog = new Backlog(new Source(7, StreamId.parse("shop/a/b")), 1 << 20);
    outbox = new MarkedBatches(backlog, new PublisherSettings(Map.of("brokers", "b:1")), markers);
    markers.add(outbox);
  }

  @AfterEach
  void end() {
    markers.remove(outbox);
  }

  /** In a container without a locale, that is any name beyond ASCII. */
  @Test
  void fileWhoseNameTheLocaleCannotSpellDoesNoHarm() throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", "echo text > $(printf 'a\\377')");
    assertThat(shell.directory(directory.toFile()).start().waitFor()).isZero();

    assertThat(directories.lengths().values()).containsExactly(5L);
  }

  /** Another framework's locks may be held by a thread that waits for this one. */
  @Test
  void loggingThreadAsksOnlyItsOwnFramework() {
    AskedInput own = new AskedInput();
    AskedInput other = new AskedInput();
    markers.attach(other);
    markers.attach(own);

    markers.renew(own);

    assertThat(own.askedBy).contains(Thread.currentThread());
    assertThat(other.askedBy).doesNotContain(Thread.currentThread());
  }

  @Test
  void markerIsMadeAgainAfterAnAttemptThatFailedHalfway() throws IOException {
    markers.attach(new Input() {});
    Path marker = marker();
    Files.createFile(marker.resolveSibling(".logloom-unfinished" + marker.getFileName()));
    Files.delete(marker);

    markers.settle();

    assertThat(Marker.parse(Files.readAllBytes(marker))).isPresent();
  }

  @Test
  @Timeout(30)
  void diskThatHangsDoesNotHoldTheSender() {
    CompletableFuture<Void> hangs = new CompletableFuture<>();
    CompletableFuture<Void> recovers = new CompletableFuture<>();
    markers.attach(
        writingTo(
            () -> {
              hangs.complete(null);
              recovers.completeOnTimeout(null, 20, TimeUnit.SECONDS).join();
            }));
    hangs.join();

    markers.checkpoint(false);
    markers.settle();

    assertThat(recovers.complete(null)).as("The disk still hung").isTrue();
  }

  @Test
  void markersOutlastASecurityException() throws InterruptedException {
    CountDownLatch refusals = new CountDownLatch(2);
    markers.attach(
        writingTo(
            () -> {
              refusals.countDown();
              throw new SecurityException("access denied");
            }));

    assertThat(refusals.await(20, TimeUnit.SECONDS)).isTrue();
  }

  /** An input whose file does this when it is looked for. */
  private Input writingTo(Runnable access) {
    Path real = directory.resolve("syslog");
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("toAbsolutePath")) {
            access.run();
          }
          return method.invoke(real, arguments);
        };
    Path file = (Path) Proxy.newProxyInstance(null, new Class<?>[] {Path.class}, handler);
    return new Input() {
      @Override
      public List<ShippedOutput> outputs() {
        return List.of(new ShippedOutput(Set.of(file), null, false, () -> 0));
      }
    };
  }

  private Path marker() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.findAny().orElseThrow();
    }
  }

  private static final class AskedInput implements Input {
    final Set<Thread> askedBy = ConcurrentHashMap.newKeySet();

    @Override
    public List<ShippedOutput> outputs() {
      askedBy.add(Thread.currentThread());
      return List.of();
    }
  }
}
