package io.logloom.container;

import io.logloom.publish.Input;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Ships what is printed to {@code System.out} and {@code System.err}. */
public final class StandardStreams implements Input {
  private static final Duration IDLE = Duration.ofMillis(150);
  private static final String LOGBACK = "ch\\.qos\\.logback\\.core\\.joran\\.spi\\.ConsoleTarget";
  private static final String OTHER_FRAMEWORKS =
      "org\\.apache\\.(log4j|logging\\.log4j\\.core)\\.|java\\.util\\.logging\\.";

  private final SharedPublisher publisher;
  private final Pattern shipped;
  private final List<PrintedEvents> streams = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();

  /** {@code shipped} matches the names of classes whose output is already shipped as events. */
  private StandardStreams(SharedPublisher publisher, String shipped) {
    this.publisher = publisher;
    this.shipped = Pattern.compile(shipped);
  }

  /** Captures both streams, wherever they lead, except for Logback's console output. */
  static StandardStreams captureBesideLogback(SharedPublisher publisher) {
    StandardStreams capture = new StandardStreams(publisher, LOGBACK);
    System.setOut(capture.tee("stdout", System.out, containerLog(1)));
    System.setErr(capture.tee("stderr", System.err, containerLog(2)));
    return capture.start();
  }

  /**
   * Captures only the streams that lead to a YARN container's log files, since any other may carry
   * data, as a streaming mapper's does. Skips all frameworks' console output.
   */
  public static void captureThoseOfContainer(SharedPublisher publisher) {
    Path out = containerLog(1);
    Path err = containerLog(2);
    if (out == null && err == null) {
      return;
    }
    StandardStreams capture = new StandardStreams(publisher, LOGBACK + "|" + OTHER_FRAMEWORKS);
    if (out != null) {
      System.setOut(capture.tee("stdout", System.out, out));
    }
    if (err != null) {
      System.setErr(capture.tee("stderr", System.err, err));
    }
    capture.start();
  }

  @Override
  public Collection<Path> printedFiles() {
    return files;
  }

  /** Ends any partial lines or stack traces. */
  void flush() {
    streams.forEach(PrintedEvents::flush);
  }

  private PrintStream tee(String logger, PrintStream original, @Nullable Path file) {
    PrintedEvents events = new PrintedEvents(logger, publisher::publish);
    streams.add(events);
    if (file != null) {
      files.add(file);
    }
    return TeeStream.of(original, events, shipped);
  }

  private StandardStreams start() {
    PublisherThreads.repeat(
        "logloom-console", IDLE, () -> streams.forEach(PrintedEvents::flushIfIdle));
    Runtime.getRuntime().addShutdownHook(new Thread(this::flush, "logloom-console-exit"));
    publisher.attach(this);
    publisher.renewMarkers();
    return this;
  }

  /** The file that a descriptor writes to, if it lies in a log directory of this container. */
  private static @Nullable Path containerLog(int descriptor) {
    try {
      Path file = Paths.get("/proc/self/fd/" + descriptor).toRealPath();
      for (String directory : System.getenv().getOrDefault("LOG_DIRS", "").split(",", -1)) {
        if (!directory.isEmpty()
            && file.startsWith(Paths.get(directory).toFile().getCanonicalPath())) {
          return file;
        }
      }
      return null;
    } catch (IOException notAFile) {
      return null;
    }
  }
}
