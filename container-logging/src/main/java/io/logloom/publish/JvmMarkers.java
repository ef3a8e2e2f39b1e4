package io.logloom.publish;

import io.logloom.marker.LoggingCalls;
import io.logloom.marker.MarkerWriter;
import io.logloom.marker.Outbox;
import io.logloom.marker.PrintedFile;
import io.logloom.marker.ShippedOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's markers, one in each directory that it logs to. They speak for all its publishers,
 * since one file may have events of several. Thread-safe, and never throws.
 *
 * <p>Their state belongs to the {@link DiskThread}. Logging threads wait for it while they hold
 * their framework's locks, so no framework is called on it.
 */
public final class JvmMarkers {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int TICKS_A_LISTING = 5;

  private interface Work {
    void on(MarkerWriter writer) throws IOException;
  }

  private final LogDirectories directories;
  private final RecurringFailure failure;
  private final Map<Path, MarkerWriter> writers = new ConcurrentHashMap<>();
  private final Map<Path, PrintedFile> printed = new ConcurrentHashMap<>();
  private final DiskThread disk = new DiskThread();
  private final List<Outbox> outboxes = new ArrayList<>();
  private final Map<Input, List<ShippedOutput>> inputs = new ConcurrentHashMap<>();

  /** The lengths of the log directories' files at a time before any new one was shipped. */
  private Map<Path, Long> lengths = Collections.emptyMap();

  private @Nullable Thread ticker;
  private int ticks;
  private volatile boolean exiting;

  JvmMarkers(LogDirectories directories, Consumer<String> report) {
    this.directories = directories;
    this.failure = new RecurringFailure(report);
  }

  void add(Outbox outbox) {
    run(
        () -> {
          outboxes.add(outbox);
          writers.values().forEach(writer -> writer.add(outbox));
        });
  }

  void remove(Outbox outbox) {
    run(
        () -> {
          forAll(writer -> writer.remove(outbox));
          outboxes.remove(outbox);
          if (outboxes.isEmpty() && ticker != null) {
            ticker.interrupt();
            ticker = null;
            forAll(MarkerWriter::close);
            writers.clear();
            printed.clear();
            inputs.clear();
          }
        });
  }

  /** Gives the file of a standard stream a marker. */
  public void addPrinted(Path path) {
    Work add =
        writer -> {
          PrintedFile file = new PrintedFile(path);
          writer.addPrinted(file);
          printed.put(path, file);
          writer.settle();
        };
    run(
        () -> {
          if (!outboxes.isEmpty()
              && !printed.containsKey(path)
              && path.toString().indexOf('\n') < 0) {
            attempt(writerOf(path.resolveSibling(".").normalize()), add);
          }
        });
  }

  /** What a standard stream must write through, if its file has a marker. */
  public @Nullable PrintedFile printedAt(Path path) {
    return printed.get(path);
  }

  /** To be called before the input ships an event, and again when it resumes after a pause. */
  public void attach(Input input) {
    run(
        () -> {
          if (!outboxes.isEmpty()) {
            inputs.putIfAbsent(input, Collections.emptyList());
            lengths = directories.lengths();
            if (writers.isEmpty()) {
              // The agent waits for a marker, to learn the container's stream.
              directories.firstOfContainer().ifPresent(this::writerOf);
              forAll(MarkerWriter::settle);
            }
            startTicker();
          }
        });
  }

  /** To be called while the input still ships. */
  void detach(Input input) {
    run(
        () -> {
          forAll(writer -> writer.checkpoint(true));
          inputs.remove(input);
          applyOutputs();
        });
  }

  /** Asks the input what it ships, which takes its framework's locks and no other's. */
  public void renew(Input input) {
    renew(Collections.singleton(input));
  }

  private void renew(Collection<Input> asked) {
    Map<Input, List<ShippedOutput>> outputs = new HashMap<>();
    for (Input input : asked) {
      try {
        outputs.put(input, input.outputs());
      } catch (RuntimeException | LinkageError e) {
        // A framework may be of an unknown version, or in the middle of a reconfiguration.
        outputs.put(input, Collections.emptyList());
        report(e);
      }
    }
    run(
        () -> {
          outputs.forEach(inputs::replace);
          applyOutputs();
        });
  }

  /** Asks all inputs on another thread, for a caller that may hold a lock of a framework. */
  public void renewSoon() {
    if (!inputs.isEmpty()) {
      PublisherThreads.start("logloom-markers-renewal", () -> renew(inputs.keySet()));
    }
  }

  /** See {@link MarkerWriter#checkpoint}. */
  void checkpoint(boolean urgent) {
    update(writer -> writer.checkpoint(urgent));
  }

  /** See {@link MarkerWriter#settle}. */
  void settle() {
    update(MarkerWriter::settle);
  }

  void setExiting() {
    exiting = true;
  }

  /** A shutdown hook's last line is written after its flush, and no thread may run after that. */
  public void afterWrite() {
    if (exiting && !LoggingCalls.isInCall() && !PublisherThreads.isCurrent()) {
      checkpoint(true);
    }
  }

  private void startTicker() {
    if (ticker == null) {
      ticker = PublisherThreads.repeat("logloom-markers", TICK, this::tick);
    }
  }

  private void tick() {
    try {
      if (!disk.isStalled()) {
        Map<Path, Long> listed = ++ticks % TICKS_A_LISTING == 0 ? directories.lengths() : null;
        renew(inputs.keySet());
        run(
            () -> {
              lengths = listed != null ? listed : lengths;
              forAll(MarkerWriter::tick);
            });
      }
    } catch (OutOfMemoryError e) {
      // The program may recover from a full heap, and readers wait for this thread.
    }
  }

  private void applyOutputs() {
    List<ShippedOutput> all = new ArrayList<>();
    inputs.values().forEach(all::addAll);
    Map<Path, Map<Path, List<ShippedOutput>>> byDirectory = new HashMap<>();
    for (ShippedOutput output : all) {
      for (Path given : output.files) {
        directories
            .resolve(given)
            .ifPresent(
                file ->
                    byDirectory
                        .computeIfAbsent(file.getParent(), any -> new HashMap<>())
                        .computeIfAbsent(file, any -> new ArrayList<>())
                        .add(output));
      }
    }
    byDirectory.keySet().forEach(this::writerOf);
    writers.forEach(
        (directory, writer) -> {
          Map<Path, List<ShippedOutput>> files =
              byDirectory.getOrDefault(directory, Collections.emptyMap());
          attempt(writer, one -> one.setShipped(files, this::startOf, all));
        });
  }

  private long startOf(Path file) {
    return lengths.getOrDefault(file, directories.has(file) ? 0 : Long.MAX_VALUE);
  }

  private MarkerWriter writerOf(Path directory) {
    MarkerWriter writer = writers.get(directory);
    if (writer == null) {
      writer = new MarkerWriter(directory, directories.isOfContainer(directory), System::nanoTime);
      outboxes.forEach(writer::add);
      writers.put(directory, writer);
      startTicker();
    }
    return writer;
  }

  private void run(Runnable work) {
    if (directories.areRead()) {
      disk.run(work);
    }
  }

  /** For work that a later call makes up for. Without it, lines may be stored twice. */
  private void update(Work work) {
    if (!writers.isEmpty() && !disk.isStalled()) {
      run(() -> forAll(work));
    }
  }

  private void forAll(Work work) {
    writers.values().forEach(writer -> attempt(writer, work));
  }

  private void attempt(MarkerWriter writer, Work work) {
    if (exiting) {
      writer.setExiting();
    }
    try {
      work.on(writer);
    } catch (IOException | RuntimeException e) {
      report(e);
    }
  }

  private void report(Throwable cause) {
    failure.begin("lines of this JVM's log files may be stored twice: " + cause);
  }
}
