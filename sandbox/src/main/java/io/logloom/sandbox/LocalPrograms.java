package io.logloom.sandbox;

import io.logloom.core.ScratchDirectory;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.runnables.program.LocalProgramMain;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Each instance of a program is a child process, in {@code RUN/INSTANCE} below a directory. A
 * thread would not do: standard output, system properties and {@code System.exit} belong to a whole
 * JVM.
 */
final class LocalPrograms implements ProgramLauncher, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalPrograms.class);

  /** Without a scheduler, a mistyped count could use up this machine's memory. */
  private static final int MAX_INSTANCES = 16;

  private static final Duration STOP_GRACE = Duration.ofSeconds(30);

  private final Installation installation;
  private final Path directory;
  private final Runs runs;
  private final Map<String, Running> running = new ConcurrentHashMap<>();

  /** A run's processes, and the thread that ends once it has recorded their exits. */
  private record Running(List<Process> instances, Thread recorder) {}

  /** Empties the directory of what an earlier sandbox's runs left there. */
  LocalPrograms(Installation installation, Path directory, Runs runs) throws IOException {
    this.installation = installation;
    this.directory = directory;
    this.runs = runs;
    new ScratchDirectory(directory).close();
  }

  @Override
  public Optional<String> launch(
      ProgramBundle bundle, ContainerSpec containers, @Nullable String user) throws IOException {
    if (containers.count() > MAX_INSTANCES) {
      throw new IllegalArgumentException(
          "Without YARN, a program may have at most " + MAX_INSTANCES + " instances");
    }
    String run = bundle.spec().run();
    Path home = Files.createDirectories(directory.resolve(run));
    ScratchDirectory jars =
        new ScratchDirectory(Files.move(bundle.directory(), home.resolve("bundle")));
    List<Process> instances = new ArrayList<>();
    try {
      for (int instance = 0; instance < containers.count(); instance++) {
        instances.add(start(jars.path(), instance, containers.memoryMb()));
      }
    } catch (IOException e) {
      instances.forEach(Process::destroyForcibly);
      throw e;
    }
    Thread recorder = new Thread(() -> recordExits(run, instances, jars), "run-" + run);
    running.put(run, new Running(instances, recorder));
    recorder.start();
    return Optional.empty();
  }

  private Process start(Path bundle, int instance, int memoryMb) throws IOException {
    Path work = Files.createDirectory(bundle.resolveSibling(Integer.toString(instance)));
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + memoryMb + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dfile.encoding=UTF-8",
                "-Dlogback.configurationFile=" + installation.confFile("logback.xml"),
                "-Dlogloom.log.dir=" + work,
                "-Dlogloom.log.name=host",
                "-cp",
                installation.home().resolve("lib/container/*").toString(),
                LocalProgramMain.class.getName(),
                bundle.toString(),
                installation.appender().toString(),
                Integer.toString(instance))
            .directory(work.toFile())
            .redirectOutput(work.resolve("stdout").toFile())
            .redirectError(work.resolve("stderr").toFile())
            .start();
    process.getOutputStream().close();
    return process;
  }

  private void recordExits(String run, List<Process> instances, ScratchDirectory jars) {
    try (jars) {
      for (int instance = 0; instance < instances.size(); instance++) {
        runs.recordExit(run, new Runs.Exit(instance, null, instances.get(instance).waitFor()));
      }
    } catch (IOException | InterruptedException e) {
      LOG.warn("Cannot record how run {} ended", run, e);
    } finally {
      running.remove(run);
    }
  }

  @Override
  public Activity activity(Run run) {
    return running.containsKey(run.id())
        ? new Activity(Phase.RUNNING, "")
        : new Activity(Phase.ENDED, "It ended with the sandbox that started it");
  }

  @Override
  public void stop(Run run) throws InterruptedException {
    Running found = running.get(run.id());
    if (found != null) {
      Processes.end(
          found.instances().stream()
              .flatMap(each -> Stream.concat(Stream.of(each.toHandle()), each.descendants())),
          STOP_GRACE);
      found.recorder().join();
    }
  }

  @Override
  public void close() {
    Processes.endDescendants();
  }
}
