package io.logloom.it.programs;

import org.slf4j.LoggerFactory;

/** Instance 0 throws, instance 1 exits with 7, and instance 2 exits with 0. */
public final class Quitter {
  private Quitter() {}

  public static void main(String[] args) {
    int instance = Integer.getInteger("logloom.instance");
    LoggerFactory.getLogger(Quitter.class).info("instance {} begins", instance);
    if (instance == 0) {
      throw new IllegalStateException("out of tea");
    }
    System.exit(instance == 1 ? 7 : 0);
  }
}
