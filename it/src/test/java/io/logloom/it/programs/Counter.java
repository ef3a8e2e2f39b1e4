package io.logloom.it.programs;

import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs 0, 1, 2… until the file that its argument names exists, and then how many that were. */
public final class Counter {
  private static final Logger LOG = LoggerFactory.getLogger(Counter.class);

  private Counter() {}

  public static void main(String[] args) throws InterruptedException {
    int count = 0;
    while (!Files.exists(Path.of(args[0]))) {
      // Several in each millisecond, so that their times alone do not order them.
      for (int i = 0; i < 20; i++) {
        LOG.info("{}", count++);
      }
      Thread.sleep(50);
    }
    LOG.info("total {}", count);
  }
}
