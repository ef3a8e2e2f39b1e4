package io.logloom.sandbox;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Chooses ports for the sandbox's servers. Each keeps its port over a restart where that is still
 * free, so that programs which log to the sandbox find it again.
 */
final class Ports {
  static final String HOST = "127.0.0.1";

  /** Below the ports that the system hands out, so that none is taken before its server starts. */
  private static final int FIRST = 20_000;

  private static final int LAST = 32_000;
  private static final int ATTEMPTS = 1_000;

  private final Path file;
  private final Properties chosen = new Properties();

  Ports(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      try (Reader in = Files.newBufferedReader(file)) {
        chosen.load(in);
      }
    }
  }

  /** A free port for this server. Ask once for each. */
  synchronized int choose(String server) throws IOException {
    String last = chosen.getProperty(server);
    if (last != null && isFree(Integer.parseInt(last))) {
      return Integer.parseInt(last);
    }
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
      if (!chosen.containsValue(Integer.toString(port)) && isFree(port)) {
        chosen.setProperty(server, Integer.toString(port));
        try (Writer out = Files.newBufferedWriter(file)) {
          chosen.store(out, "The sandbox's servers, on " + HOST);
        }
        return port;
      }
    }
    throw new IOException("Found no free port from %d to %d".formatted(FIRST, LAST));
  }

  static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddresses.forString(HOST), port);
  }

  static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(address(port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
