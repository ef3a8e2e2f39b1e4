package io.logloom.it.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one error, as soon as the file that it is given exists. */
public final class TriggeredErrorLogger {
  private static final Logger LOG = LoggerFactory.getLogger(TriggeredErrorLogger.class);

  private TriggeredErrorLogger() {}

  public static void main(String[] args) throws InterruptedException {
    LOG.info("ready");
    while (Files.notExists(Path.of(args[0]))) {
      Thread.sleep(20);
    }
    LOG.error("Cannot bill Zoë <!channel>", new IOException("The ledger is locked"));
  }
}
