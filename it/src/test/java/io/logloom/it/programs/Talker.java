package io.logloom.it.programs;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says something in every way that a program can, the last of them after its main returns. */
public final class Talker {
  private static final Logger LOG = LoggerFactory.getLogger(Talker.class);

  private Talker() {}

  public static void main(String[] args) {
    for (String argument : args) {
      LOG.info("argument [{}]", argument);
    }
    LOG.debug("a detail");
    LOG.info(
        "sees Guava: {}", Talker.class.getResource("/com/google/common/base/Ascii.class") != null);
    System.out.println("on standard output");
    System.err.println("on standard error");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> LOG.info("in a shutdown hook")));
    new Thread(Talker::linger).start();
  }

  private static void linger() {
    try {
      Thread.sleep(500);
      LOG.info("after main");
    } catch (InterruptedException e) {
      LOG.error("interrupted", e);
    }
  }
}
