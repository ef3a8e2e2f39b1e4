package io.logloom.it.programs;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one event at its logger's level, first of all and then whenever that level changes. */
public final class LevelLogger {
  private static final Logger LOG = LoggerFactory.getLogger("shop.gauge");

  private LevelLogger() {}

  public static void main(String[] args) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> LOG.error("stopping")));
    String last = "";
    while (true) {
      String level = LOG.isDebugEnabled() ? "DEBUG" : LOG.isInfoEnabled() ? "INFO" : "WARN";
      if (!level.equals(last)) {
        switch (level) {
          case "DEBUG" -> LOG.debug(level);
          case "INFO" -> LOG.info(level);
          default -> LOG.warn(level);
        }
      }
      last = level;
      Thread.sleep(20);
    }
  }
}
