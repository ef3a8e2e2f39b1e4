package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class PublisherTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final String KILOBYTE = "x".repeat(1024);
  private static final int MEBIBYTE = 1 << 20;

  private final FakeTransport transport = new FakeTransport();
  private final List<String> problems = new CopyOnWriteArrayList<>();
  private final List<Publisher> started = new ArrayList<>();
  private final Map<String, String> settings = new HashMap<>(Map.of("flush.timeout.ms", "0"));
  private Clock clock = Clock.systemUTC();
  @TempDir Path directory;

  private record Line(Level level, String message) implements Event {
    @Override
    public void encode(RecordEncoder encoder, long number) {
      encoder.begin(number, 0, level, "test").message(message).end();
    }
  }

  @AfterEach
  void closePublishers() {
    started.forEach(Publisher::close);
  }

  @Test
  void eventsOfManyThreadsArriveUnflushedInOrderAndDenselyNumbered() throws Exception {
    Publisher publisher = start();
    List<Thread> threads = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      threads.add(new Thread(() -> numbered(name, 5000).forEach(m -> info(publisher, m))));
    }
    threads.forEach(Thread::start);

    await().atMost(TIMEOUT).until(() -> transport.events().size() == 15_000);
    assertThat(transport.events().stream().map(DecodedEvent::number).toList())
        .isEqualTo(LongStream.range(0, 15_000).boxed().toList());
    assertThat(messages().stream().filter(message -> message.startsWith("b")).toList())
        .isEqualTo(numbered("b", 5000));
  }

  @Test
  void withKafkaHungLowLevelsDropFirstAndAnEventSaysHowMany() {
    CompletableFuture<Void> hung = new CompletableFuture<>();
    transport.outcome = () -> hung;
    settings.putAll(Map.of("buffer.bytes", "" + MEBIBYTE, "spool.bytes", "0"));
    Publisher publisher = start();

    for (Level level : List.of(Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR)) {
      IntStream.range(0, 2000).forEach(i -> publisher.publish(new Line(level, KILOBYTE)));
      publisher.publish(new Line(Level.FATAL, "after " + level));
    }
    hung.complete(null);
    await().atMost(TIMEOUT).until(() -> dropped() > 0);

    List<DecodedEvent> events = transport.events();
    long kept = messages().stream().filter(KILOBYTE::equals).count();
    assertThat(kept).isBetween(900L, 1024L);
    assertThat(kept + dropped()).isEqualTo(8001);
    assertThat(messages()).contains("after DEBUG", "after INFO", "after WARN");
    DecodedEvent report = events.get(events.size() - 1);
    assertThat(report.level()).isEqualTo(Level.WARN);
    assertThat(report.number()).isEqualTo(events.size() - 1);
    assertThat(report.message()).matches("Logloom dropped \\d+ events: \\d+ DEBUG for lack of .*");
  }

  @Test
  void outageLongerThanTheBufferLosesNothingAndKeepsOrder() {
    transport.down = true;
    settings.put("buffer.bytes", "" + MEBIBYTE);
    Publisher publisher = start();
    List<String> sent = numbered(KILOBYTE, 3000);
    for (int from = 0; from < sent.size(); from += 300) {
      long before = spoolBytes();
      sent.subList(from, from + 300).forEach(message -> info(publisher, message));
      await().atMost(TIMEOUT).until(() -> spoolBytes() > before + 200_000);
    }
    transport.down = false;

    await().atMost(TIMEOUT).until(() -> publisher.flush(TIMEOUT));
    assertThat(messages()).isEqualTo(sent);
    await().until(() -> batchFiles().isEmpty());
    assertThat(problems).containsExactly("will keep trying: Kafka is down", "sending again");
  }

  @Test
  void burstOfManyBuffersLosesNothingWhileTheSpoolHasRoom() {
    transport.down = true;
    settings.put("buffer.bytes", "" + 8 * MEBIBYTE);
    Publisher publisher = start();
    IntStream.range(0, 60_000).parallel().forEach(i -> info(publisher, KILOBYTE));
    publisher.close();

    assertThat(batchFiles().stream().map(SpoolFile::at).mapToInt(file -> file.events).sum())
        .isEqualTo(60_000);
  }

  @Test
  void manyThreadsGiveAStalledSpoolerAsLongAsOneWouldAndThenGoOn() throws InterruptedException {
    Backlog backlog = new Backlog(new Source(1, StreamId.parse("a/b/c")), 8 * MEBIBYTE);
    backlog.setSpoolTakesMore(true);
    Line line = new Line(Level.INFO, KILOBYTE);
    Runnable flood = () -> IntStream.range(0, 1000).forEach(i -> backlog.add(line));
    List<Thread> threads = Stream.generate(() -> new Thread(flood)).limit(12).toList();
    long start = System.nanoTime();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }

    // About 12 records fit between the first wait and the first drop, and each waits 20 ms.
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(200));
    assertThat(backlog.eventsAtRisk(backlog.mark())).isBetween(5_000L, 6 * 1024L);
  }

  @Test
  void spoolIsBoundedAndPrivate() throws IOException {
    transport.down = true;
    settings.put("spool.bytes", "" + MEBIBYTE);
    Publisher publisher = start();
    numbered(KILOBYTE, 3000).forEach(message -> info(publisher, message));
    publisher.close();

    assertThat(spoolBytes()).isBetween(MEBIBYTE / 2L, (long) MEBIBYTE);
    assertThat(permissions(batchFiles().get(0))).isEqualTo("rw-------");
    assertThat(permissions(spool())).isEqualTo("rwx------");
    assertThat(problems).anyMatch(problem -> problem.endsWith("neither sent nor spooled"));
  }

  @Test
  void spoolThatOthersCanReadIsNeitherWrittenNorSent() throws IOException {
    leaveInSpool("planted");
    Files.setPosixFilePermissions(spool(), PosixFilePermissions.fromString("rwxrwxrwx"));
    leaveInSpool("secret");
    Publisher later = start();
    info(later, "own");

    assertThat(later.flush(TIMEOUT)).isTrue();
    assertThat(batchFiles()).hasSize(1);
    assertThat(messages()).containsExactly("own");
    assertThat(problems).anyMatch(problem -> problem.endsWith("with permissions 700"));
  }

  @Test
  void resendByALaterJvmGoesToTheSamePartition() {
    transport.partitionOfStream = 3;
    transport.outcome = CompletableFuture::new;
    Publisher first = start();
    info(first, "never acknowledged");
    await().atMost(TIMEOUT).until(() -> !transport.partitions().isEmpty());
    first.close();
    transport.partitionOfStream = 7;
    transport.outcome = () -> CompletableFuture.completedFuture(null);

    start();

    await().atMost(TIMEOUT).until(() -> batchFiles().isEmpty());
    assertThat(transport.partitions()).containsExactly(3, 3);
    assertThat(messages()).containsExactly("never acknowledged");
  }

  @Test
  void failedSendIsRepeatedOnTheSamePartition() {
    transport.outcome =
        () -> {
          transport.partitionOfStream = 5;
          transport.outcome = () -> CompletableFuture.completedFuture(null);
          return CompletableFuture.failedFuture(new IOException("timed out"));
        };
    Publisher publisher = start();
    info(publisher, "once");

    assertThat(publisher.flush(TIMEOUT)).isTrue();
    assertThat(transport.partitions()).containsExactly(0, 0);
  }

  @Test
  void expiredEventsAreCountedNotSent() {
    leaveInSpool("old", "older");
    clock = Clock.offset(clock, Spool.EXPIRY.plusMinutes(1));
    start();

    await().atMost(TIMEOUT).until(() -> dropped() == 2);
    assertThat(transport.events()).hasSize(1);
    assertThat(batchFiles()).isEmpty();
  }

  @Test
  void damagedFileIsCountedAndTheOthersAreSent() throws IOException {
    leaveInSpool("damaged");
    Path file = batchFiles().get(0);
    byte[] content = Files.readAllBytes(file);
    leaveInSpool("whole");
    content[content.length - 6] ^= 1;
    Files.write(file, content);
    start();

    await().atMost(TIMEOUT).until(() -> dropped() == 1 && batchFiles().isEmpty());
    assertThat(messages()).contains("whole").hasSize(2);
    assertThat(problems).anyMatch(problem -> problem.endsWith("its checksum is wrong"));
  }

  @Test
  void fileThatCannotBeOpenedForNowIsKept() throws IOException {
    leaveInSpool("patient");
    Path file = batchFiles().get(0);
    Path aside = Files.move(file, directory.resolve("aside"));
    Files.createSymbolicLink(file, file);
    start();
    await().atMost(TIMEOUT).until(() -> problems.toString().contains("symbolic links"));
    Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);

    await().atMost(TIMEOUT).until(() -> messages().contains("patient"));
    assertThat(dropped()).isZero();
  }

  private Publisher start() {
    return start(transport);
  }

  private Publisher start(FakeTransport to) {
    settings.put("spool.dir", directory.toString());
    Source source = new Source(new Random().nextLong(), StreamId.parse("a/b/c"));
    started.add(
        new Publisher(
            new PublisherSettings(settings),
            source,
            to::open,
            SharedPublisher.markers(),
            clock,
            problems::add));
    return started.get(started.size() - 1);
  }

  private void leaveInSpool(String... messages) {
    FakeTransport unreachable = new FakeTransport();
    unreachable.down = true;
    try (Publisher publisher = start(unreachable)) {
      Stream.of(messages).forEach(message -> info(publisher, message));
    }
  }

  private static void info(Publisher publisher, String message) {
    publisher.publish(new Line(Level.INFO, message));
  }

  private static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  private List<String> messages() {
    return transport.events().stream().map(DecodedEvent::message).toList();
  }

  private long dropped() {
    return transport.events().stream()
        .mapToLong(event -> (Long) event.attributes().getOrDefault(Attributes.DROPPED, 0L))
        .sum();
  }

  private Path spool() {
    return new Spool(new PublisherSettings(settings), clock).directory();
  }

  private List<Path> batchFiles() {
    String[] names = spool().toFile().list((parent, name) -> name.endsWith(".v1"));
    return names == null ? List.of() : Stream.of(names).map(spool()::resolve).toList();
  }

  private long spoolBytes() {
    return batchFiles().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
