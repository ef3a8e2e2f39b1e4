package io.logloom.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.master.cluster.Installation;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** {@code logloom sandbox}: the console, the log files and the exit status. */
public final class SandboxMain {
  private static final PrintStream CONSOLE = System.out;
  private static final PrintStream ERRORS = System.err;
  private static final Duration DISK_CHECK_INTERVAL = Duration.ofSeconds(1);

  private SandboxMain() {}

  public static void main(String[] args) {
    SandboxOptions options = new SandboxOptions();
    CommandLine commandLine = new CommandLine(options).setExpandAtFiles(false);
    try {
      if (commandLine.parseArgs(args).isUsageHelpRequested()) {
        commandLine.usage(CONSOLE);
        return;
      }
      if (options.noMaster && (options.demo || !options.yarn)) {
        throw new ParameterException(commandLine, "--no-master needs --yarn, and excludes --demo");
      }
      if (options.kerberosLifetime != null && options.kerberosLifetime.toSeconds() < 30) {
        throw new ParameterException(commandLine, "--kerberos takes 30 seconds or more");
      }
      run(options);
    } catch (ParameterException e) {
      fail(ExitCode.USAGE, e.getMessage() + "; see 'logloom sandbox --help'");
    } catch (InvalidSettingsException e) {
      fail(ExitCode.USAGE, e.getMessage());
    } catch (IOException e) {
      fail(ExitCode.SOFTWARE, e.getMessage());
    }
  }

  private static void run(SandboxOptions options) throws IOException {
    Installation installation = Installation.ofThisProcess();
    SandboxDirectory directory =
        SandboxDirectory.open(options.directory(installation), options.yarn);
    logInto(directory);
    StartedServices services = new StartedServices();
    Runtime.getRuntime().addShutdownHook(new Thread(services::close, "sandbox-stop"));
    ExitReporter reporter = new ExitReporter(directory, ERRORS);
    reporter.install();
    try {
      new Thread(() -> stopOnFullDisk(directory, reporter), "disk-check").start();
      new Sandbox(options, installation, directory, CONSOLE, services).start();
      Thread.currentThread().join();
    } catch (InvalidSettingsException e) {
      reporter.report(String.valueOf(e.getMessage()));
      System.exit(ExitCode.USAGE);
    } catch (Exception | LinkageError e) {
      if (!services.isClosing()) {
        LoggerFactory.getLogger(SandboxMain.class).error("The sandbox did not start", e);
        reporter.report(
            e instanceof IOException
                ? String.valueOf(e.getMessage())
                : "The sandbox did not start (%s); see %s"
                    .formatted(e, directory.resolve("sandbox.log")));
        System.exit(ExitCode.SOFTWARE);
      }
    }
  }

  /** Not all of the servers end on a full disk: some only stop answering. */
  private static void stopOnFullDisk(SandboxDirectory directory, ExitReporter reporter) {
    Optional<String> full = Optional.empty();
    while (full.isEmpty()) {
      Uninterruptibles.sleepUninterruptibly(DISK_CHECK_INTERVAL);
      full = directory.fullDisk();
    }
    reporter.report(full.get());
    System.exit(ExitCode.SOFTWARE);
  }

  /** Must come before the first use of a logger. */
  private static void logInto(SandboxDirectory directory) throws IOException {
    System.setProperty("logloom.log.dir", directory.root().toString());
    System.setProperty("logloom.log.name", "sandbox");
    // Some of the embedded servers print instead of logging.
    PrintStream printed =
        new PrintStream(
            new FileOutputStream(directory.resolve("sandbox.out").toFile()), true, UTF_8);
    System.setOut(printed);
    System.setErr(printed);
  }

  private static void fail(int exitStatus, @Nullable String message) {
    ERRORS.println("logloom: " + message);
    System.exit(exitStatus);
  }
}
