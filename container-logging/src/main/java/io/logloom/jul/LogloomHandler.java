package io.logloom.jul;

import io.logloom.input.Shipper;
import io.logloom.marker.Framework;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.ErrorManager;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Ships the records of {@code java.util.logging} to Logloom. It does no IO on the logging thread.
 * It takes {@code level} and the {@link Shipper#OPTIONS} from the logging properties that start
 * with its class's name.
 */
public final class LogloomHandler extends Handler {
  static final AtomicInteger RUNNING = new AtomicInteger();

  private static final String PREFIX = LogloomHandler.class.getName() + ".";
  private static final String EXIT_HOOK = "java.util.logging.LogManager$Cleaner";

  private final Shipper<LogRecord> shipper =
      new Shipper<>(
          Framework.JAVA_LOGGING,
          JulAdapter::convert,
          RUNNING,
          mistake -> reportError(mistake, null, ErrorManager.OPEN_FAILURE));
  private final Logger root = Logger.getLogger("");
  private final boolean configuredOnRoot;

  public LogloomHandler() {
    LogManager manager = LogManager.getLogManager();
    for (String option : Shipper.OPTIONS) {
      String value = manager.getProperty(PREFIX + option);
      if (value != null) {
        shipper.set(option, value);
      }
    }
    String level = manager.getProperty(PREFIX + "level");
    if (level != null) {
      setLevel(Level.parse(level.trim()));
    }
    String onRoot = String.valueOf(manager.getProperty("handlers"));
    configuredOnRoot = Arrays.asList(onRoot.split("[\\s,]+")).contains(getClass().getName());
    shipper.start(new JulAdapter(root), Collections::emptyList);
  }

  @Override
  public void publish(LogRecord record) {
    if (isLoggable(record)) {
      shipper.ship(record);
    }
  }

  /** Does not wait, since programs flush their handlers after any record. */
  @Override
  public void flush() {}

  @Override
  public void close() {
    if (configuredOnRoot && Thread.currentThread().getClass().getName().equals(EXIT_HOOK)) {
      // Java removes all handlers at exit, while other shutdown hooks may still log.
      root.addHandler(this);
    } else {
      shipper.stop();
    }
  }
}
