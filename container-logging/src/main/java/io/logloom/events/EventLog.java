package io.logloom.events;

import io.logloom.input.LoggedEvent;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import io.logloom.record.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends events with fields, which searches and alerts can name. Thread-safe; keep one for the life
 * of the program. With equal settings, its events are in one order with those of the appenders.
 *
 * <pre>{@code
 * EventLog log = EventLog.open("shop.Billing");
 * log.info("Charged").with("order", "A-17").with("cents", 250).send();
 * }</pre>
 */
public final class EventLog implements AutoCloseable {
  private final String logger;
  private final SharedPublisher publisher;
  private volatile boolean closed;

  private EventLog(String logger, SharedPublisher publisher) {
    this.logger = logger;
    this.publisher = publisher;
  }

  /** With the settings in the system properties {@code logloom.*}. */
  public static EventLog open(String logger) {
    return open(logger, Collections.emptyMap());
  }

  /**
   * Returns at once, whether or not Kafka can be reached.
   *
   * @param settings named as the system properties, over which they win, without {@code logloom.}
   * @throws IllegalArgumentException naming each setting that is not allowed
   */
  public static EventLog open(String logger, Map<String, String> settings) {
    return new EventLog(
        logger, SharedPublisher.acquire(PublisherSettings.overSystemProperties(settings)));
  }

  public Draft info(String message) {
    return event(Level.INFO, message);
  }

  public Draft warn(String message) {
    return event(Level.WARN, message);
  }

  public Draft error(String message) {
    return event(Level.ERROR, message);
  }

  /** An event of this moment and thread. */
  public Draft event(Level level, String message) {
    String thread = Thread.currentThread().getName();
    return new Draft(new LoggedEvent(System.currentTimeMillis(), level, logger, thread, message));
  }

  /** Waits until Kafka has all events so far, and says whether it does. Others are spooled. */
  public boolean flush(Duration timeout) {
    return publisher.flush(timeout);
  }

  /** Flushes, unless other logs or appenders still use the publisher. Optional before JVM exit. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      publisher.release();
    }
  }

  /** An event that is not sent yet. For one thread. */
  public final class Draft {
    private final LoggedEvent event;

    private Draft(LoggedEvent event) {
      this.event = event;
    }

    /** Adds a field with the value's text. */
    public Draft with(String name, @Nullable Object value) {
      event.field(name, value);
      return this;
    }

    public Draft thrown(Throwable thrown) {
      event.thrown(thrown);
      return this;
    }

    /** Copies the event into the buffer. Throws {@link IllegalStateException} after a close. */
    public void send() {
      if (closed) {
        throw new IllegalStateException("The event log " + logger + " is closed");
      }
      publisher.publish(event);
    }
  }
}
