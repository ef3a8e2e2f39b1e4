package io.logloom.cli.programs;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;
import static io.logloom.client.LogloomException.failed;

import io.logloom.cli.common.MasterOptions;
import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.ProgramsApi.Run;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    showEndOfOptionsDelimiterInUsageHelp = true,
    description = "Runs a program in YARN containers, and collects its logs.")
public final class RunCommand implements Callable<Integer> {
  private static final Duration POLL = Duration.ofMillis(300);

  /** A run outlives a restart of the master, and so does waiting for it. */
  private static final Duration OUTAGE = Duration.ofMinutes(2);

  @Option(names = "--namespace", paramLabel = "N", description = "The default is 'default'.")
  @Nullable String namespace;

  @Option(names = "--app", paramLabel = "A", required = true, description = "Its application.")
  String application = "";

  @Option(names = "--program", paramLabel = "P", required = true, description = "Its name.")
  String program = "";

  @Option(
      names = "--jar",
      paramLabel = "JAR",
      required = true,
      description = "The program's jar. Repeat it for further jars, or directories of them.")
  List<Path> jars = new ArrayList<>();

  @Option(
      names = "--main",
      paramLabel = "CLASS",
      required = true,
      description = "A class with a main method, or a TwillRunnable.")
  String mainClass = "";

  @Option(names = "--instances", paramLabel = "N", description = "Containers; the default is 1.")
  @Nullable Integer instances;

  @Option(names = "--memory", paramLabel = "MB", description = "Of each; the default is 1024.")
  @Nullable Integer memoryMb;

  @Option(names = "--cores", paramLabel = "N", description = "Of each; the default is 1.")
  @Nullable Integer cores;

  @Option(names = "--queue", paramLabel = "QUEUE", description = "The YARN queue.")
  @Nullable String queue;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "On a Kerberos cluster, the Hadoop user that it runs as.")
  @Nullable String user;

  @Option(
      names = "--level",
      paramLabel = "[LOGGER=]LEVEL",
      description = "A log level to start with, which wins over preferences. Repeatable.")
  List<String> levels = new ArrayList<>();

  @Option(names = "--wait", description = "Waits for the end, and fails if any instance does.")
  boolean waits;

  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(paramLabel = "ARGS", description = "The program's arguments.")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    List<Path> classPath = jars.stream().flatMap(jar -> jarsAt(jar).stream()).toList();
    Query query =
        new Query()
            .add("namespace", namespace)
            .add("application", application)
            .add("program", program)
            .add("main", mainClass)
            .add("instances", instances)
            .add("memory", memoryMb)
            .add("cores", cores)
            .add("queue", queue)
            .add("user", user)
            .addAll("level", levels)
            .addAll("arg", arguments);
    MasterClient client = master.client();
    Run run = client.post("/v3/runs", query, out -> pack(classPath, out)).as(Run.class);

    String inYarn = run.application() == null ? "" : " as " + run.application();
    println("Started run %s of %s%s".formatted(run.run(), run.stream(), inYarn));
    String target = Objects.requireNonNullElse(run.application(), run.stream());
    System.err.println("Its logs: logloom logs " + shellWord(target) + " --follow");
    if (waits) {
      awaitSuccess(client, run.run());
    }
    return 0;
  }

  private static List<Path> jarsAt(Path path) {
    try {
      if (!Files.isDirectory(path)) {
        new ZipFile(path.toFile()).close();
        return List.of(path);
      }
      try (Stream<Path> files = Files.list(path)) {
        List<Path> found = files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
        if (found.isEmpty()) {
          throw badInput("There is no jar in " + path);
        }
        return found.stream().flatMap(jar -> jarsAt(jar).stream()).toList();
      }
    } catch (IOException e) {
      String why =
          Files.exists(path) ? "is not a readable jar: " + e.getMessage() : "does not exist";
      throw badInput("--jar " + path + " " + why, e);
    }
  }

  private static void pack(List<Path> classPath, OutputStream out) throws IOException {
    try (ZipOutputStream archive = new ZipOutputStream(out)) {
      archive.setLevel(Deflater.NO_COMPRESSION);
      for (int i = 0; i < classPath.size(); i++) {
        archive.putNextEntry(new ZipEntry(i + "/" + classPath.get(i).getFileName()));
        Files.copy(classPath.get(i), archive);
      }
    }
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private static void awaitSuccess(MasterClient client, String id) throws InterruptedException {
    Deadline outage = Deadline.after(OUTAGE);
    while (true) {
      Thread.sleep(POLL.toMillis());
      Run run;
      try {
        run = client.get("/v3/runs/" + id, new Query(), Run.class);
        outage = Deadline.after(OUTAGE);
      } catch (LogloomException e) {
        if (e.exitStatus() != LogloomException.UNAVAILABLE || outage.hasPassed()) {
          throw e;
        }
        continue;
      }
      switch (run.status()) {
        case "SUCCEEDED" -> {
          System.err.println("The run succeeded.");
          return;
        }
        case "STOPPED" -> throw failed("The run was stopped");
        case "FAILED" -> throw failed("The run failed: " + run.reason());
        default -> {}
      }
    }
  }
}
