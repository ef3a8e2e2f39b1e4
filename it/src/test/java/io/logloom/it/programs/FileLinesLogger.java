package io.logloom.it.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Logger;

/** Logs the lines of a file, and whether its system properties give a token away. */
public final class FileLinesLogger {
  private FileLinesLogger() {}

  public static void main(String[] args) throws IOException {
    Logger log = Logger.getLogger("teller");
    Files.readAllLines(Path.of(args[0])).forEach(log::warning);
    if (System.getProperties().toString().matches("(?s).*logloom_\\p{XDigit}{16}_.*")) {
      log.severe("A token is among the system properties");
    }
  }
}
