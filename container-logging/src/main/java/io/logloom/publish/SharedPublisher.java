package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Source;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * This JVM's publisher for some settings. All inputs with equal settings share it, so their events
 * form one source, in one order. Thread-safe.
 *
 * <p>It flushes when the JVM exits. Shutdown hooks run concurrently, and the JVM halts when the
 * last one returns. So during shutdown, the thread that logs an event also flushes it.
 */
public final class SharedPublisher {
  private static final Map<PublisherSettings, SharedPublisher> OPEN = new HashMap<>();

  /** Not {@code System.err}, which may be captured, and whose lock any thread may hold. */
  private static final PrintStream STANDARD_ERROR =
      new PrintStream(new FileOutputStream(FileDescriptor.err));

  private static final JvmMarkers MARKERS =
      new JvmMarkers(LogDirectories.OF_JVM, SharedPublisher::report);

  /** How long each thread has spent flushing since the JVM began to exit. */
  private static final ThreadLocal<Duration> WAITED = ThreadLocal.withInitial(() -> Duration.ZERO);

  private final PublisherSettings settings;
  private final Publisher publisher;
  private final InputRegistry inputs;
  private final Thread exitHook = new Thread(this::exit, "logloom-exit");
  private volatile boolean exiting;
  private int users;

  private SharedPublisher(PublisherSettings settings) {
    Source source =
        SourceDetector.ofJvm(settings, System.getenv(), SourceDetector.systemProperties());
    this.settings = settings;
    this.publisher =
        new Publisher(
            settings,
            source,
            new TransportFactory(),
            MARKERS,
            Clock.systemUTC(),
            SharedPublisher::report);
    this.inputs =
        new InputRegistry(
            settings, publisher::source, publisher::takeQuota, SharedPublisher::report);
    try {
      Runtime.getRuntime().addShutdownHook(exitHook);
    } catch (IllegalStateException alreadyExiting) {
      setExiting();
    }
  }

  /**
   * Returns at once, whether or not Kafka can be reached. Each call is paired with one {@link
   * #release}. Throws {@link IllegalArgumentException} for a name that a stream cannot have.
   */
  public static SharedPublisher acquire(PublisherSettings settings) {
    synchronized (OPEN) {
      SharedPublisher shared = OPEN.computeIfAbsent(settings, SharedPublisher::new);
      shared.users++;
      return shared;
    }
  }

  /** Copies the event into the buffer, or counts it as dropped. Waits only while the JVM exits. */
  public void publish(Event event) {
    add(event);
    flushIfExiting();
  }

  /** The first half of {@link #publish}, which never waits. */
  public void add(Event event) {
    publisher.publish(event);
  }

  /** The second half of {@link #publish}. */
  public void flushIfExiting() {
    if (exiting) {
      long start = System.nanoTime();
      publisher.flush(settings.flushTimeout().minus(WAITED.get()));
      WAITED.set(WAITED.get().plusNanos(System.nanoTime() - start));
    }
  }

  /** Counts an event as dropped because its input could not convert it. */
  public void countUnreadable() {
    publisher.countUnreadable();
  }

  /** Gives the input the levels that are set at the master, and marks its files as shipped. */
  public void attach(Input input) {
    inputs.add(input);
    MARKERS.attach(input);
  }

  /** For a launcher's levels: applies the quota that is among them, and returns the others. */
  public Map<String, String> takeQuota(Map<String, String> levels) {
    return publisher.takeQuota(levels);
  }

  /** Removes the input, and its level overrides. Call it while the input still ships. */
  public void detach(Input input) {
    MARKERS.detach(input);
    inputs.remove(input);
  }

  /** The markers, which tell the readers of this JVM's log files what it has shipped. */
  public static JvmMarkers markers() {
    return MARKERS;
  }

  /** From now on, events belong to this YARN application. */
  public void joinYarnApplication(String id) {
    publisher.relabel(SourceDetector.inYarnApplication(settings, publisher.source(), id));
  }

  /** Waits until Kafka has all events so far, and returns whether it does. The rest are spooled. */
  public boolean flush(Duration timeout) {
    return publisher.flush(timeout);
  }

  /** Flushes and ends the source, if this was its last user. */
  public void release() {
    synchronized (OPEN) {
      if (--users > 0) {
        return;
      }
      OPEN.remove(settings);
    }
    inputs.close();
    publisher.close();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException alreadyExiting) {
      setExiting();
    }
  }

  private void exit() {
    setExiting();
    publisher.finish();
  }

  private void setExiting() {
    exiting = true;
    MARKERS.setExiting();
  }

  /** Writes a line to standard error, without going through anything that could log. */
  public static void report(String problem) {
    byte[] line = ("Logloom: " + problem + System.lineSeparator()).getBytes(UTF_8);
    STANDARD_ERROR.write(line, 0, line.length);
  }
}
