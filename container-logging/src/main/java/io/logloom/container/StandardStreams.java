package io.logloom.container;

import io.logloom.input.ConsoleTap;
import io.logloom.marker.Framework;
import io.logloom.marker.PrintedFile;
import io.logloom.publish.LogDirectories;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Ships what is printed to {@code System.out} and {@code System.err}. */
public final class StandardStreams {
  private static final Duration IDLE = Duration.ofMillis(150);

  private final SharedPublisher publisher;
  private final Set<Framework> shipped;
  private final List<PrintedEvents> streams = new ArrayList<>();

  /** {@code shipped} are the frameworks whose console output is already shipped as events. */
  private StandardStreams(SharedPublisher publisher, Set<Framework> shipped) {
    this.publisher = publisher;
    this.shipped = shipped;
    ConsoleTap.disable();
  }

  /** Captures both streams, wherever they lead, except for Logback's console output. */
  static StandardStreams captureBesideLogback(SharedPublisher publisher) {
    StandardStreams capture = new StandardStreams(publisher, EnumSet.of(Framework.LOGBACK));
    System.setOut(capture.tee("stdout", System.out, LogDirectories.OF_JVM.standardOutput()));
    System.setErr(capture.tee("stderr", System.err, LogDirectories.OF_JVM.standardError()));
    return capture.start();
  }

  /**
   * Captures only the streams that lead to a YARN container's log files, since any other may carry
   * data, as a streaming mapper's does. Skips all frameworks' console output.
   */
  public static void captureThoseOfContainer(SharedPublisher publisher) {
    Optional<Path> out = LogDirectories.OF_JVM.standardOutput();
    Optional<Path> err = LogDirectories.OF_JVM.standardError();
    if (!out.isPresent() && !err.isPresent()) {
      return;
    }
    StandardStreams capture = new StandardStreams(publisher, EnumSet.allOf(Framework.class));
    if (out.isPresent()) {
      System.setOut(capture.tee("stdout", System.out, out));
    }
    if (err.isPresent()) {
      System.setErr(capture.tee("stderr", System.err, err));
    }
    capture.start();
  }

  /** Ends any partial lines or stack traces. */
  void flush() {
    streams.forEach(PrintedEvents::flush);
    SharedPublisher.markers().afterWrite();
  }

  private PrintStream tee(String logger, PrintStream original, Optional<Path> path) {
    PrintedEvents events = new PrintedEvents(logger, publisher);
    streams.add(events);
    path.ifPresent(SharedPublisher.markers()::addPrinted);
    PrintedFile file = path.map(SharedPublisher.markers()::printedAt).orElse(null);
    return TeeStream.of(original, file, events, shipped);
  }

  private StandardStreams start() {
    PublisherThreads.repeat(
        "logloom-console", IDLE, () -> streams.forEach(PrintedEvents::flushIfIdle));
    Runtime.getRuntime().addShutdownHook(new Thread(this::flush, "logloom-console-exit"));
    return this;
  }
}
