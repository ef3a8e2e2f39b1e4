package io.logloom.sandbox;

import java.io.PrintStream;
import java.util.Arrays;
import org.apache.kafka.common.utils.internals.Exit;

/**
 * Says on the console, once, why the sandbox ends. Its servers end the JVM when they cannot write,
 * and tell only the log, which may be on the same full disk.
 */
final class ExitReporter {
  private final SandboxDirectory directory;
  private final PrintStream errors;
  private boolean reported;

  ExitReporter(SandboxDirectory directory, PrintStream errors) {
    this.directory = directory;
    this.errors = errors;
  }

  void install() {
    // A halt runs no shutdown hook.
    Exit.setHaltProcedure(
        (status, message) -> {
          reportServer("Kafka");
          Runtime.getRuntime().halt(status);
        });
    Runtime.getRuntime().addShutdownHook(new Thread(this::reportUnlessSignalled, "sandbox-exit"));
  }

  /** If the disk is full, that is reported instead, as the likely cause. */
  synchronized void report(String why) {
    if (!reported) {
      reported = true;
      errors.println("logloom: " + directory.fullDisk().orElse(why));
    }
  }

  /** A signal ends the JVM without a call of {@link System#exit}. */
  private void reportUnlessSignalled() {
    if (Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().equals(System.class.getName())
                    && frame.getMethodName().equals("exit"))) {
      reportServer("One of its servers");
    }
  }

  private void reportServer(String server) {
    report(
        "The sandbox stops. %s has failed; see %s"
            .formatted(server, directory.resolve("sandbox.log")));
  }
}
