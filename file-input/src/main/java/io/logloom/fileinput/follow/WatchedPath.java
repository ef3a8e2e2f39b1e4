package io.logloom.fileinput.follow;

import static io.logloom.client.LogloomException.BAD_INPUT;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.SideFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A file, a directory or a wildcard pattern to follow. It need not exist yet. */
public final class WatchedPath {
  private static final Pattern WILDCARD = Pattern.compile("[*?{\\[]");

  private final Path path;
  private final FileSettings settings;
  private final List<Path> allowed;
  private final Consumer<String> warnings;
  private final Path fixedPart;
  private final PathMatcher wildcards;

  /** What a directory must match at each depth, down to the first {@code **}. */
  private final List<PathMatcher> levels = new ArrayList<>();

  /** Caches the log that each file of the last scan belongs to. */
  private Map<Path, Optional<Path>> logsOfFiles = new HashMap<>();

  /**
   * @param allowed the directories that the path must lie in, once links are resolved
   * @param warnings receives warnings about the files
   */
  public WatchedPath(
      String path, Map<String, String> options, List<Path> allowed, Consumer<String> warnings) {
    this.path = Path.of(path).toAbsolutePath().normalize();
    this.settings = FileSettings.parse(options, null);
    this.allowed = allowed;
    this.warnings = warnings;
    settings.zone().onGuess(message -> warnings.accept(path + ": " + message));
    if (!settings.keepsAscii()) {
      throw new LogloomException(
          BAD_INPUT, "The agent cannot follow " + settings.encoding() + "; import such files");
    }
    fixedPart = fixedPartOf(this.path);
    try {
      Path rest = fixedPart.relativize(this.path);
      wildcards = rest.getFileSystem().getPathMatcher("glob:" + rest);
      for (int depth = 1; !fixedPart.equals(this.path) && depth <= rest.getNameCount(); depth++) {
        String level = rest.subpath(0, depth).toString();
        if (!level.contains("**")) {
          levels.add(rest.getFileSystem().getPathMatcher("glob:" + level));
        }
      }
    } catch (PatternSyntaxException e) {
      throw new LogloomException(
          BAD_INPUT, "Bad wildcards in " + path + ": " + e.getDescription(), e);
    }
  }

  /** The path up to its first wildcard. */
  static Path fixedPartOf(Path path) {
    Path fixed = path;
    while (WILDCARD.matcher(fixed.toString()).find() && fixed.getParent() != null) {
      fixed = fixed.getParent();
    }
    return fixed;
  }

  public Path path() {
    return path;
  }

  void warn(String message) {
    warnings.accept(message);
  }

  FileSettings settings() {
    return settings;
  }

  /**
   * The files of each log, by the log's unrotated path. Links below the given path are not
   * followed, since a job could link to a file that only the agent may read.
   */
  Map<Path, List<ListedFile>> scan(Consumer<String> problems) {
    try {
      boolean exists = Files.exists(fixedPart);
      boolean isFile = fixedPart.equals(path) && !Files.isDirectory(path);
      Path real = exists || !isFile ? fixedPart.toRealPath() : realPathOfMissing();
      if (allowed.stream().noneMatch(directory -> isWithin(real, directory))) {
        problems.accept(path + " is not followed: start the agent with --allow " + fixedPart);
        return Map.of();
      }
      if (isFile) {
        Path log = logOf(real);
        var found = walk(real.resolveSibling("."), 1, file -> logOf(file).equals(log), problems);
        if (found.isEmpty() && !exists) {
          throw new NoSuchFileException(path.toString());
        }
        return found;
      } else if (fixedPart.equals(path)) {
        return walk(real, Integer.MAX_VALUE, this::isWantedInDirectory, problems);
      }
      return walk(real, Integer.MAX_VALUE, file -> matches(real, file), problems);
    } catch (IOException e) {
      problems.accept("Cannot follow " + path + ": " + FileIo.reason(e));
      return Map.of();
    }
  }

  /** A file is missing for a moment while it is rotated. */
  private Path realPathOfMissing() throws IOException {
    return path.resolveSibling(".").toRealPath().resolve(path.getFileName());
  }

  private static boolean isWithin(Path real, Path directory) {
    try {
      return real.startsWith(directory) || real.startsWith(directory.toRealPath());
    } catch (IOException missing) {
      return false;
    }
  }

  /**
   * Whether the pattern matches the file, or matches a directory above a file that is wanted there.
   */
  private boolean matches(Path root, Path file) {
    Path relative = root.relativize(file);
    if (isNamed(relative)) {
      return true;
    }
    for (Path directory = relative.getParent();
        directory != null;
        directory = directory.getParent()) {
      if (wildcards.matches(directory)) {
        return isWantedInDirectory(file);
      }
    }
    return false;
  }

  private boolean mayHoldMatches(Path relative) {
    int depth = relative.getNameCount();
    return depth > levels.size() || levels.get(depth - 1).matches(relative);
  }

  private boolean isNamed(Path relative) {
    return wildcards.matches(relative) || wildcards.matches(logOf(relative));
  }

  private boolean isWantedInDirectory(Path file) {
    return FileNames.isNamedLikeALog(file.getFileName().toString()) || isShownByYarn(file);
  }

  /** Whether the file is among a container's logs, and would go to the stream of its job. */
  private boolean isShownByYarn(Path file) {
    return settings.names().namespace() == null
        && SideFiles.isLog(file.getFileName().toString())
        && ContainerPath.of(file.toString()).filter(ContainerPath::isAsInYarn).isPresent();
  }

  /**
   * Whether a file was found only because {@code yarn logs} would show it. A launch script, for
   * one, must not go to a stream that others can read.
   */
  boolean isOnlyForItsJob(ListedFile file) {
    boolean isAskedFor =
        fixedPart.equals(path)
            ? !Files.isDirectory(path)
            : isNamed(file.root().relativize(file.path()));
    return FileIo.isHidden(file.path())
        || !(isAskedFor || FileNames.isNamedLikeALog(file.path().getFileName().toString()));
  }

  private static Path logOf(Path file) {
    return file.resolveSibling(FileNames.unrotated(file.getFileName().toString()));
  }

  private Map<Path, List<ListedFile>> walk(
      Path start, int depth, Predicate<Path> wanted, Consumer<String> problems) throws IOException {
    Path root = start.normalize();
    Predicate<Path> entered =
        directory ->
            directory.equals(root)
                || (!FileIo.isHidden(directory) && mayHoldMatches(root.relativize(directory)));
    Predicate<Path> admitted = wanted.and(file -> !FileIo.isHidden(file) || isShownByYarn(file));
    Map<Path, List<ListedFile>> logs = new HashMap<>();
    Map<Path, Optional<Path>> known = logsOfFiles;
    logsOfFiles = new HashMap<>();
    Files.walkFileTree(
        root,
        Set.of(),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return entered.test(directory)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              Optional<Path> log =
                  known.computeIfAbsent(
                      file, key -> Optional.of(key).filter(admitted).map(WatchedPath::logOf));
              logsOfFiles.put(file, log);
              log.ifPresent(
                  name ->
                      logs.computeIfAbsent(name, key -> new ArrayList<>())
                          .add(ListedFile.of(root, file, attributes)));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            if (!(failure instanceof NoSuchFileException) && entered.test(file)) {
              problems.accept("Cannot follow " + file + ": " + FileIo.reason(failure));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return logs;
  }
}
