package io.logloom.master.cluster.pipelines;

import static java.util.Comparator.comparing;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.pipelines.Deployment;
import io.logloom.coordination.pipelines.Deployment.Blob;
import io.logloom.coordination.pipelines.Deployment.Entry;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.config.Checker;
import io.logloom.runnables.pipeline.config.Checker.Verdict;
import io.logloom.runnables.pipeline.config.Definition;
import io.logloom.runnables.pipeline.config.Finding;
import io.logloom.runnables.pipeline.config.Library;
import io.logloom.runnables.pipeline.config.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Checks the files in this master's directories, and makes them the savers' pipelines. */
final class Deployer {
  /** They are kept in a znode. A check shows them all. */
  private static final int MAX_MISTAKES = 50;

  private final Settings settings;
  private final Coordination coordination;
  private final Shelf shelf;

  Deployer(Settings settings, Coordination coordination, Shelf shelf) {
    this.settings = settings;
    this.coordination = coordination;
    this.shelf = shelf;
  }

  Path directory() {
    return settings.get(PipelineSettings.CONFIG_DIR).toAbsolutePath();
  }

  /** Checks files that are not in the directory, given by their names. */
  List<Verdict> check(Map<String, byte[]> files) throws IOException, InterruptedException {
    List<Verdict> verdicts = new ArrayList<>();
    try (Library library = new Library(jars())) {
      Checker checker = new Checker(settings, library);
      for (var file : files.entrySet()) {
        verdicts.add(checker.check(file.getKey(), file.getValue()));
      }
    }
    return verdicts;
  }

  List<Verdict> checkDirectory() throws IOException, InterruptedException {
    List<String> running =
        Deployment.read(coordination).pipelines().stream().map(Entry::file).toList();
    // Of two files with one name, that which is running keeps it.
    List<Path> paths = new ArrayList<>(filesIn(directory(), ".xml"));
    paths.sort(comparing(path -> !running.contains(path.getFileName().toString())));
    List<Verdict> verdicts = new ArrayList<>();
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Path path : paths) {
      String name = path.getFileName().toString();
      try (InputStream in = Files.newInputStream(path)) {
        files.put(name, in.readNBytes(Checker.MAX_FILE_BYTES + 1));
      } catch (IOException e) {
        verdicts.add(Verdict.refusal(name, "It cannot be read: " + e));
      }
    }
    verdicts.addAll(check(files));
    verdicts.sort(comparing(Verdict::file));
    return verdicts;
  }

  /** Where a file has a mistake, the pipeline that it last defined goes on as it was. */
  synchronized List<Verdict> deploy() throws IOException, InterruptedException {
    List<Verdict> verdicts = checkDirectory();
    List<Blob> jars = new ArrayList<>();
    for (Path jar : verdicts.isEmpty() ? List.<Path>of() : jars()) {
      jars.add(shelf.putJar(jar));
    }
    SortedMap<String, Entry> entries = new TreeMap<>();
    List<Entry> earlier = Deployment.read(coordination).pipelines();
    for (Verdict verdict : verdicts) {
      Definition good = verdict.definition();
      if (good != null) {
        entries.put(good.name(), new Entry(good.name(), good.file(), shelf.put(good), jars));
      } else {
        earlier.stream()
            .filter(entry -> entry.file().equals(verdict.file()))
            .forEach(entry -> entries.putIfAbsent(entry.name(), entry));
      }
    }
    List<String> mistakes =
        verdicts.stream()
            .flatMap(verdict -> verdict.findings().stream().filter(Finding::mistake).limit(1))
            .map(Finding::toString)
            .limit(MAX_MISTAKES)
            .toList();
    Deployment deployment = new Deployment(List.copyOf(entries.values()), mistakes);
    deployment.publish(coordination);
    shelf.tidy(deployment);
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

  /** Hidden files are editors' and archivers' leavings. */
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
