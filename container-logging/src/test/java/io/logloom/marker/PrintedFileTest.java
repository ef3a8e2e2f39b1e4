package io.logloom.marker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.sun.management.ThreadMXBean;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrintedFileTest {
  private final List<long[]> ranges = new ArrayList<>();
  private Path path;
  private PrintStream out;
  private PrintStream child;
  private PrintedFile file;
  private long printed;
  private volatile long published = Long.MAX_VALUE;
  private final LongSupplier progress = () -> published;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    path = directory.resolve("stderr");
    out = new PrintStream(new FileOutputStream(path.toFile(), true));
    child = new PrintStream(new FileOutputStream(path.toFile(), true));
    file = new PrintedFile(path);
  }

  @AfterEach
  void close() {
    out.close();
    child.close();
  }

  @Test
  void ownBytesAreFoundWhileAChildWritesAndCheckpointsAreTaken() throws IOException {
    StringBuilder own = new StringBuilder();
    CompletableFuture<Void> writers =
        CompletableFuture.allOf(
            repeat(i -> child.print("child " + i + "\n")),
            repeat(i -> own.append(print("own " + i + "\n"))));
    while (!writers.isDone()) {
      take(Set.of());
    }
    assertThat(take(Set.of())).isEqualTo(Files.size(path));
    assertThat(covered()).isEqualTo(own.toString());
  }

  @Test
  void ownLineIsNotTakenForPartOfAChildsLine() throws IOException {
    child.print("task 1 failed\nsubtask 1\nhalf");
    print("shared\n");
    print("task 1");
    print("\n");
    take(Set.of());
    assertThat(ranges).containsExactly(new long[] {35, 42});
  }

  @Test
  void textThatIsInNoEventYetStaysUndecided() throws IOException {
    published = 6;
    print("whole\nhal");
    child.print("child\n");
    assertThat(take(Set.of())).isEqualTo(6);

    published = 9;
    assertThat(take(Set.of())).isEqualTo(15);
    assertThat(covered()).isEqualTo("whole\nhal");
  }

  @Test
  void eventBehindUndecidedTextIsCovered() throws IOException {
    published = 0;
    print("a.Title: held back\n");
    CurrentEvent.set(Framework.LOGBACK, true);
    file.log(out, "one\n".getBytes(UTF_8), 0, 4, Framework.LOGBACK);
    assertThat(take(Set.of())).isZero();
    assertThat(covered()).isEqualTo("one\n");
  }

  @Test
  void asynchronousConsoleIsCoveredOnlyIfItsFrameworkIsAllShipped() throws IOException {
    CurrentEvent.set(null, false);
    file.log(out, "one\n".getBytes(UTF_8), 0, 4, Framework.LOGBACK);
    file.log(out, "two\n".getBytes(UTF_8), 0, 4, Framework.LOG4J_2);
    assertThat(take(Set.of(Framework.LOG4J_2))).isEqualTo(8);
    assertThat(covered()).isEqualTo("two\n");
  }

  @Test
  void hugeWriteIsCoveredWithoutACopyOfIt() throws IOException {
    byte[] dump = new byte[32 << 20];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    published = dump.length - 5;
    long before = threads.getCurrentThreadAllocatedBytes();
    file.print(out, dump, 0, dump.length, dump.length, progress);

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(dump.length / 4);
    assertThat(take(Set.of())).isEqualTo(published);
    assertThat(ranges).containsExactly(new long[] {0, published});
  }

  private static CompletableFuture<Void> repeat(IntConsumer write) {
    return CompletableFuture.runAsync(
        () -> IntStream.range(0, 20_000).forEach(write), work -> new Thread(work).start());
  }

  private String print(String text) {
    printed += text.length();
    assertThatCode(() -> file.print(out, text.getBytes(UTF_8), 0, text.length(), printed, progress))
        .doesNotThrowAnyException();
    return text;
  }

  private long take(Set<Framework> consoles) throws IOException {
    ranges.addAll(file.outputOf(consoles, Long.MAX_VALUE));
    return file.takePublished(Long.MAX_VALUE, ranges);
  }

  private String covered() throws IOException {
    String text = Files.readString(path);
    StringBuilder covered = new StringBuilder();
    ranges.forEach(range -> covered.append(text, (int) range[0], (int) range[1]));
    return covered.toString();
  }
}
