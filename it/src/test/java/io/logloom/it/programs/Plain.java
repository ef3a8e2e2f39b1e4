package io.logloom.it.programs;

import java.util.logging.Logger;

/** Needs nothing but the JDK. It logs each argument, and then details until it is ended. */
public final class Plain {
  private static final Logger LOG = Logger.getLogger("shop.Plain");

  private Plain() {}

  public static void main(String[] args) throws InterruptedException {
    for (String argument : args) {
      LOG.info(argument);
    }
    while (true) {
      LOG.fine("detail");
      Thread.sleep(200);
    }
  }
}
