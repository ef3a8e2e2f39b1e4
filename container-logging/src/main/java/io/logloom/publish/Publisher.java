package io.logloom.publish;

import io.logloom.record.QuotaLevel;
import io.logloom.record.Source;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Ships the events of one source in the background. Thread-safe. Inputs get theirs from {@link
 * SharedPublisher}.
 */
final class Publisher implements AutoCloseable {
  /** How long a flush waits for Kafka before it spools. YARN kills 250 ms after SIGTERM. */
  private static final Duration GRACE = Duration.ofMillis(50);

  private final Duration flushTimeout;
  private final Consumer<String> report;
  private final Backlog backlog;
  private final JvmMarkers markers;
  private final MarkedBatches marks;
  private final Spooler spooler;
  private final Sender sender;
  private final Thread spoolerThread;
  private final Thread senderThread;

  /**
   * Returns at once, whether or not Kafka can be reached.
   *
   * @param report told of problems, on any thread; it must not log
   */
  Publisher(
      PublisherSettings settings,
      Source source,
      Transport.Factory transports,
      JvmMarkers markers,
      Clock clock,
      Consumer<String> report) {
    Spool spool = new Spool(settings, clock);
    this.flushTimeout = settings.flushTimeout();
    this.report = report;
    this.backlog = new Backlog(source, settings.bufferBytes());
    this.markers = markers;
    this.marks = new MarkedBatches(backlog, settings, markers);
    markers.add(marks);
    this.spooler = new Spooler(settings, backlog, marks, spool, report);
    this.sender = new Sender(settings, transports, backlog, marks, spool, report);
    this.spoolerThread = PublisherThreads.start("logloom-spooler", spooler);
    this.senderThread = PublisherThreads.start("logloom-sender", sender);
  }

  /** Copies the event into the buffer, or counts it as dropped. Does no IO. */
  void publish(Event event) {
    backlog.add(event);
  }

  void countUnreadable() {
    backlog.countUnreadable();
  }

  /** Takes what the quota allows out of the levels that are set for this JVM. Returns the rest. */
  Map<String, String> takeQuota(Map<String, String> levels) {
    Map<String, String> ofLoggers = new HashMap<>(levels);
    backlog.setQuota(QuotaLevel.named(ofLoggers.remove(QuotaLevel.KEY)));
    return ofLoggers;
  }

  Source source() {
    return backlog.source();
  }

  /** Changes the context of later events. The id and the stream must not change. */
  void relabel(Source source) {
    backlog.relabel(source);
  }

  /**
   * Waits until all events so far are acknowledged, and returns whether they are. Unsent events are
   * spooled early, so they survive even if the JVM is killed during the wait.
   */
  boolean flush(Duration timeout) {
    // Programs are often stopped by an interrupt, which must not lose their last events.
    boolean interrupted = Thread.interrupted();
    long mark = backlog.sealForFlush();
    try {
      markers.checkpoint(true);
      if (backlog.awaitDelivered(mark, timeout.compareTo(GRACE) < 0 ? timeout : GRACE)) {
        return true;
      }
      spooler.spillForFlush(mark);
      boolean hopeless = sender.hasBeenFailingFor(timeout);
      return sender.awaitDelivered(mark, hopeless ? Duration.ZERO : timeout);
    } catch (InterruptedException e) {
      spooler.spillForFlush(mark);
      interrupted = true;
      return false;
    } finally {
      markers.checkpoint(true);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The flush at exit. It reports any events that remain unsent. */
  void finish() {
    long mark = backlog.sealForFlush();
    if (!flush(flushTimeout)) {
      long lost = backlog.eventsAtRisk(mark);
      report.accept(
          lost > 0
              ? lost + " events could be neither sent nor spooled"
              : "unsent events are in the spool, for the next program on this host to send");
    }
  }

  @Override
  public void close() {
    finish();
    sender.stop();
    senderThread.interrupt();
    spoolerThread.interrupt();
    markers.remove(marks);
  }
}
