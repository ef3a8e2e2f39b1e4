package io.logloom.appender;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import io.logloom.container.ContainerLogging;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** What the tests run in a JVM of its own. The first argument chooses what it does. */
public final class UserProgram {
  private UserProgram() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "details" -> details(Boolean.parseBoolean(args[1]));
      case "count" -> count(Integer.parseInt(args[1]));
      case "hooks" -> hooks();
      case "container-hooks" -> {
        ContainerLogging.start();
        hooks();
      }
      case "oversized" -> oversized();
      case "container" -> container(args);
      case "print" -> print();
      case "wait" -> waitToBeKilled();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static Logger log() {
    return LoggerFactory.getLogger("shop.Billing");
  }

  private static void details(boolean hasKeyValuePairs) {
    Exception failure = new IllegalStateException("outer", new IOException("inner"));
    failure.addSuppressed(new ArithmeticException("aside"));
    MDC.put("order", "A-17");
    log().error("Charging {} failed", "Zoë", failure);
    if (hasKeyValuePairs) {
      log().atWarn().addKeyValue("cents", 250).log("Retrying");
    }
  }

  private static void count(int events) {
    Logger log = log();
    for (int i = 0; i < events; i++) {
      log.info("event {}", i);
    }
  }

  /** One hook logs only when the appender's own hook is over, and the JVM is about to halt. */
  private static void hooks() {
    log().info("working");
    Runnable late =
        () -> {
          PortableProgram.awaitAppendersHook();
          log().error("last words");
        };
    Runtime.getRuntime().addShutdownHook(new Thread(late));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> log().warn("closing")));
    System.exit(0);
  }

  private static void oversized() {
    log().info("before");
    log().info("head" + "x".repeat(5_000_000) + "tail");
    log().info("after");
  }

  private static void container(String[] args) throws Exception {
    ContainerLogging.start();
    log().info("logged");
    System.out.println("printed é");
    for (int i = 1; i < args.length; i++) {
      Logback.reconfigure(args[i]);
      log().info("reconfigured {}", i);
    }
    Thread.currentThread().interrupt();
    ContainerLogging.stop();
    Runtime.getRuntime().halt(0);
  }

  private static void print() throws InterruptedException {
    ContainerLogging.start();
    new IOException("two\nlines", new Error("cause")).printStackTrace();
    System.err.println("between");
    Runnable fail =
        () -> {
          throw new IllegalStateException("uncaught");
        };
    Thread worker = new Thread(fail, "worker");
    worker.start();
    worker.join();
    System.out.print("no line break");
    new CountDownLatch(1).await();
  }

  private static void waitToBeKilled() throws InterruptedException {
    count(100);
    System.out.println("ready");
    new CountDownLatch(1).await();
  }

  /** Apart, so that the rest loads where there is no Logback. */
  private static final class Logback {
    static void reconfigure(String file) throws Exception {
      LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
      context.reset();
      JoranConfigurator configurator = new JoranConfigurator();
      configurator.setContext(context);
      configurator.doConfigure(file);
    }
  }
}
