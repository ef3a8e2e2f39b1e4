package io.logloom.appender;

import io.logloom.events.EventLog;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program for any framework, which {@link ChildJvm} compiles for Java 8. The arguments are the
 * frameworks, with commas between, and what to do.
 */
public final class PortableProgram {
  private static final String LOGGER = "shop.Billing";

  /** The little that the frameworks have in common. */
  public interface Log {
    /** The level is DEBUG, INFO or ERROR. */
    void log(String logger, String level, String message, Throwable thrown);

    default void put(String key, String value) {}

    default void info(String message) {
      log(LOGGER, "INFO", message, null);
    }
  }

  private PortableProgram() {}

  public static void main(String[] args) throws Exception {
    List<Log> logs = new ArrayList<>();
    for (String name : args[0].split(",")) {
      logs.add(load(name));
    }
    Log log = logs.get(0);
    switch (args[1]) {
      case "everything":
        everything(log);
        break;
      case "count":
        for (int i = 0; i < Integer.parseInt(args[2]); i++) {
          log.info(args[3] + " " + i);
        }
        break;
      case "echo":
        echo(logs);
        break;
      case "print":
        log.info("logged");
        System.out.println("printed");
        System.err.write("written\n".getBytes(StandardCharsets.UTF_8));
        break;
      case "mixed":
        mixed(log, args[2].equals("wait"));
        break;
      case "flood":
        for (long i = 0; i < Long.MAX_VALUE; i++) {
          log.info("<logged " + i + ">");
        }
        break;
      case "burst":
        burst(log, args[2].equals("exiting"));
        break;
      case "share":
        log.info("<logged before>");
        new ProcessBuilder("sh", "-c", "echo '<child 0>' >> syslog").start().waitFor();
        log.info("<logged after>");
        break;
      case "structured":
        log.info("before");
        EventLog events = EventLog.open("shop.Orders");
        events.warn("Charged").with("cents", 250).thrown(new IOException("late")).send();
        break;
      default:
        throw new IllegalArgumentException(args[1]);
    }
  }

  /** With {@code nested}, the framework is in a class loader of its own, as in a fat jar. */
  private static Log load(String framework) throws Exception {
    ClassLoader loader = PortableProgram.class.getClassLoader();
    String nested = System.getProperty("nested");
    if (nested != null) {
      List<URL> path = new ArrayList<>();
      path.add(PortableProgram.class.getProtectionDomain().getCodeSource().getLocation());
      try (Stream<Path> jars = Files.list(Paths.get(nested))) {
        for (Path jar : jars.toArray(Path[]::new)) {
          path.add(jar.toUri().toURL());
        }
      }
      loader = new OwnFirst(path.toArray(new URL[0]), framework);
      Thread.currentThread().setContextClassLoader(loader);
    }
    String name = PortableProgram.class.getName() + "$" + framework;
    return (Log) loader.loadClass(name).getConstructor().newInstance();
  }

  private static void everything(Log log) {
    log.put("order", "A-17");
    log.log(LOGGER, "ERROR", "Charging Zo\u00eb failed", new Error("outer", new Error("inner")));
    log.log("org.apache.kafka.clients.NetworkClient", "DEBUG", "the program's own Kafka", null);
    log.log("audit", "INFO", "kept apart", null);
    log.info("head" + String.join("", Collections.nCopies(3_000_000, "x")) + "tail");
    log.log("merger", "INFO", "neighbour", null);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> sayLastWords(log)));
    System.exit(0);
  }

  /** Each line has a mark, such as {@code <logged 7>}. */
  private static void mixed(Log log, boolean waits) throws Exception {
    for (int i = 0; i < 300; i++) {
      log.info("<logged " + i + ">");
      if (i % 100 == 50) {
        log.log("audit", "INFO", "<audit " + i + ">", null);
        System.out.println("<printed " + i + ">");
        new ProcessBuilder("sh", "-c", "echo '<child " + i + ">' >&2")
            .inheritIO()
            .start()
            .waitFor();
      }
    }
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  awaitAppendersHook();
                  log.info("<logged last>");
                }));
    if (waits) {
      System.in.read();
    }
  }

  /** Once standard input has ended, logs and prints on several threads or shutdown hooks. */
  private static void burst(Log log, boolean exiting) throws IOException {
    log.info("<logged first>");
    System.in.read();
    for (String name : "abc".split("")) {
      Runnable work =
          () -> {
            for (int i = 0; i < Integer.MAX_VALUE; i++) {
              log.info("<logged " + name + i + ">");
              if (name.equals("a") && i % 10 == 0) {
                System.out.println("<printed " + i + ">");
              }
            }
          };
      if (exiting) {
        Runtime.getRuntime().addShutdownHook(new Thread(work));
      } else {
        new Thread(work).start();
      }
    }
  }

  private static void sayLastWords(Log log) {
    awaitAppendersHook();
    log.info("last words");
  }

  static void awaitAppendersHook() {
    try {
      Thread.sleep(200);
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("logloom-exit")) {
          thread.join();
        }
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Logs each line of standard input, which is a level and a message, in every framework. */
  private static void echo(List<Log> logs) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      String[] parts = line.split(" ", 2);
      for (Log log : logs) {
        log.log("shop." + log.getClass().getSimpleName(), parts[0], parts[1], null);
      }
    }
  }

  private static final class OwnFirst extends URLClassLoader {
    private final String framework;

    OwnFirst(URL[] path, String framework) {
      super(path);
      this.framework = framework;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      return name.endsWith("$" + framework) ? findClass(name) : super.loadClass(name, resolve);
    }
  }

  public static final class Slf4j implements Log {
    @Override
    public void log(String logger, String level, String message, Throwable thrown) {
      org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger(logger);
      if (level.equals("ERROR")) {
        log.error(message, thrown);
      } else if (level.equals("INFO")) {
        log.info("{}", message);
      } else {
        log.debug(message);
      }
    }

    @Override
    public void put(String key, String value) {
      org.slf4j.MDC.put(key, value);
    }
  }

  public static final class Log4j1 implements Log {
    @Override
    public void log(String logger, String level, String message, Throwable thrown) {
      org.apache.log4j.Logger.getLogger(logger)
          .log(org.apache.log4j.Level.toLevel(level), message, thrown);
    }

    @Override
    public void put(String key, String value) {
      org.apache.log4j.MDC.put(key, (Object) value);
    }
  }

  public static final class Log4j2 implements Log {
    @Override
    public void log(String logger, String level, String message, Throwable thrown) {
      org.apache.logging.log4j.LogManager.getLogger(logger)
          .log(org.apache.logging.log4j.Level.toLevel(level), "{}", message, thrown);
    }

    @Override
    public void put(String key, String value) {
      org.apache.logging.log4j.ThreadContext.put(key, value);
    }
  }

  public static final class Jul implements Log {
    @Override
    public void log(String logger, String level, String message, Throwable thrown) {
      String name = level.replace("ERROR", "SEVERE").replace("DEBUG", "FINE");
      java.util.logging.Logger.getLogger(logger)
          .log(java.util.logging.Level.parse(name), message, thrown);
    }
  }
}
