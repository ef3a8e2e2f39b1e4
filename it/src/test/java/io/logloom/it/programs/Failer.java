package io.logloom.it.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs an error that it survives, and then throws, fills its heap, or waits to be killed. */
public final class Failer {
  private static final Logger LOG = LoggerFactory.getLogger(Failer.class);

  private Failer() {}

  public static void main(String[] args) throws InterruptedException {
    LOG.error("The cache is cold", new IllegalStateException("a red herring"));
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> LOG.error("Cannot flush", new InterruptedException())));
    LOG.info("pid {}", ProcessHandle.current().pid());
    switch (args[0]) {
      case "throw" ->
          throw new IllegalStateException(
              "Billing failed", new UncheckedIOException(new IOException("Disk quota exceeded")));
      case "hoard" -> {
        List<long[]> hoard = new ArrayList<>();
        while (hoard.size() < Integer.MAX_VALUE) {
          hoard.add(new long[1 << 20]);
        }
      }
      default -> Thread.currentThread().join();
    }
  }
}
