package io.logloom.master.cluster.pipelines;

import static java.util.Comparator.comparing;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.coordination.pipelines.PipelineDeployment.Blob;
import io.logloom.coordination.pipelines.PipelineDeployment.Entry;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.config.Diagnostic;
import io.logloom.runnables.pipeline.config.PipelineDefinition;
import io.logloom.runnables.pipeline.config.PipelineLibraries;
import io.logloom.runnables.pipeline.config.PipelineRepository;
import io.logloom.runnables.pipeline.config.PipelineValidator;
import io.logloom.runnables.pipeline.config.PipelineValidator.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Checks the files in this master's directories, and makes them the savers' pipelines. */
public final class PipelineDeployer {
  /** They are kept in a znode. A check shows them all. */
  private static final int MAX_MISTAKES = 50;

  private final Settings settings;
  private final Coordination coordination;
  private final PipelineRepository repository;
  private final InstantSource clock;

  public PipelineDeployer(
      Settings settings,
      Coordination coordination,
      PipelineRepository repository,
      InstantSource clock) {
    this.settings = settings;
    this.coordination = coordination;
    this.repository = repository;
    this.clock = clock;
  }

  public Path directory() {
    return settings.get(PipelineSettings.CONFIG_DIR).toAbsolutePath();
  }

  /** Checks files that are not in the directory, given by their names. */
  public List<Verdict> check(Map<String, byte[]> files) throws IOException, InterruptedException {
    List<Verdict> verdicts = new ArrayList<>();
    try (PipelineLibraries library = new PipelineLibraries(jars())) {
      PipelineValidator validator = new PipelineValidator(settings, library);
      for (var file : files.entrySet()) {
        verdicts.add(validator.check(file.getKey(), file.getValue()));
      }
    }
    return verdicts;
  }

  public List<Verdict> checkDirectory() throws IOException, InterruptedException {
    List<String> running =
        PipelineDeployment.read(coordination).pipelines().stream().map(Entry::file).toList();
    // If two files define the same name, the file that is running keeps it.
    List<Path> paths = new ArrayList<>(filesIn(directory(), ".xml"));
    paths.sort(comparing(path -> !running.contains(path.getFileName().toString())));
    List<Verdict> verdicts = new ArrayList<>();
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Path path : paths) {
      String name = path.getFileName().toString();
      try (InputStream in = Files.newInputStream(path)) {
        files.put(name, in.readNBytes(PipelineValidator.MAX_FILE_BYTES + 1));
      } catch (IOException e) {
        verdicts.add(Verdict.refusal(name, "It cannot be read: " + e));
      }
    }
    verdicts.addAll(check(files));
    verdicts.sort(comparing(Verdict::file));
    return verdicts;
  }

  /** Where a file has a mistake, the pipeline that it last defined goes on as it was. */
  public synchronized List<Verdict> deploy() throws IOException, InterruptedException {
    List<Verdict> verdicts = checkDirectory();
    List<Blob> jars = new ArrayList<>();
    for (Path jar : verdicts.isEmpty() ? List.<Path>of() : jars()) {
      jars.add(repository.putJar(jar));
    }
    SortedMap<String, Entry> entries = new TreeMap<>();
    List<Entry> earlier = PipelineDeployment.read(coordination).pipelines();
    for (Verdict verdict : verdicts) {
      PipelineDefinition good = verdict.definition();
      if (good != null) {
        entries.put(good.name(), new Entry(good.name(), good.file(), repository.put(good), jars));
      } else {
        earlier.stream()
            .filter(entry -> entry.file().equals(verdict.file()))
            .forEach(entry -> entries.putIfAbsent(entry.name(), entry));
      }
    }
    List<String> mistakes =
        verdicts.stream()
            .flatMap(verdict -> verdict.findings().stream().filter(Diagnostic::mistake).limit(1))
            .map(Diagnostic::toString)
            .limit(MAX_MISTAKES)
            .toList();
    PipelineDeployment deployment = new PipelineDeployment(List.copyOf(entries.values()), mistakes);
    deployment.publish(coordination);
    repository.deleteUnused(deployment, clock.instant());
    return verdicts;
  }

  private List<Path> jars() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Path directory : settings.get(PipelineSettings.LIB_DIRS)) {
      if (Files.exists(directory)) {
        jars.addAll(filesIn(directory, ".jar"));
      }
    }
    return jars;
  }

  /** Skips hidden files, which editors and archivers leave behind. */
  private static List<Path> filesIn(Path directory, String extension) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().endsWith(extension))
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new IOException("The master cannot list %s (%s)".formatted(directory, e), e);
    }
  }
}
