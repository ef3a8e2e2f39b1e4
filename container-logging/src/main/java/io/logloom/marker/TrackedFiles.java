package io.logloom.marker;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files of one directory that this JVM writes, through their rotations. */
final class TrackedFiles implements Closeable {
  /** A daemon rotates its logs for months. The marker forgets the oldest. */
  private static final int MAX_FILES = Marker.MAX_FILES / 2;

  /** A path to which the root logger writes. */
  private static final class Log extends TrackedFile.Log {
    /** Where this JVM's bytes begin in the next file at the path. */
    long from;

    /** Whether that file may get a dropped event, which a buffer has held through the rotation. */
    boolean isInDoubt;

    @Nullable TrackedFile current;
  }

  private final List<FileRanges> listed;
  private final Map<Path, Log> logs = new HashMap<>();
  private final List<TrackedFile> open = new ArrayList<>();
  private final List<TrackedFile.Growth> abandoned = new ArrayList<>();
  private List<ShippedOutput> consoles = Collections.emptyList();

  /**
   * @param listed the marker's files, which this object maintains
   */
  TrackedFiles(List<FileRanges> listed) {
    this.listed = listed;
  }

  void addPrinted(PrintedFile file) throws IOException {
    Log log = new Log();
    log.outputs = consoles;
    add(new TrackedFile(file.path, nameOf(file.path), Long.MAX_VALUE, log, file), log);
  }

  /** See {@link MarkerWriter#setShipped}. Returns whether the paths are others than before. */
  boolean setShipped(
      Map<Path, List<ShippedOutput>> files, ToLongFunction<Path> starts, List<ShippedOutput> all)
      throws IOException {
    consoles = all.stream().filter(output -> output.console != null).collect(Collectors.toList());
    open.stream()
        .filter(file -> file.ranges.isPrinted())
        .forEach(file -> file.log.outputs = consoles);
    boolean hasChanged = !files.keySet().equals(logs.keySet());
    for (Path path : new ArrayList<>(logs.keySet())) {
      Log unlisted = files.containsKey(path) ? null : logs.remove(path);
      TrackedFile ended = unlisted == null ? null : unlisted.current;
      if (ended != null && ended.log.lags() && open.remove(ended)) {
        abandoned.add(ended.abandon()); // It is not known since when events are not shipped.
      } else if (ended != null) {
        ended.end();
      }
    }
    files.forEach(
        (path, outputs) -> {
          Log log = logs.get(path);
          if (log == null) {
            log = new Log();
            log.from = starts.applyAsLong(path);
            logs.put(path, log);
          }
          log.outputs = outputs;
        });
    return hasChanged;
  }

  void tick() throws IOException {
    for (TrackedFile file : open) {
      file.tick();
    }
  }

  void doubt() {
    open.forEach(TrackedFile::doubt);
    logs.values().forEach(log -> log.isInDoubt = log.current == null);
  }

  /** Finds rotations, and returns what is new in each file. See {@link TrackedFile#note}. */
  List<TrackedFile.Growth> note(boolean urgent, boolean inDoubt) throws IOException {
    for (Map.Entry<Path, Log> log : logs.entrySet()) {
      try {
        follow(log.getKey(), log.getValue());
      } catch (NoSuchFileException | FileNotFoundException beingRotated) {
        // The next checkpoint finds the new file.
      }
    }
    List<TrackedFile.Growth> growths = new ArrayList<>(abandoned);
    abandoned.clear();
    try {
      for (TrackedFile file : open) {
        TrackedFile.Growth growth = file.note(urgent, inDoubt);
        if (growth != null) {
          growths.add(growth);
        }
      }
    } finally {
      open.removeIf(TrackedFile::isClosed);
    }
    return growths;
  }

  @Override
  public void close() throws IOException {
    for (TrackedFile file : open) {
      file.close();
    }
  }

  private void follow(Path path, Log log) throws IOException {
    TrackedFile rotated = log.current;
    if (rotated != null && rotated.isCurrent()) {
      return;
    }
    log.current = null;
    if (rotated != null) {
      rotated.end();
      log.isInDoubt = rotated.isInDoubt();
      // The copy of a truncated file is newer too, and may have an earlier JVM's lines.
      if (!rotated.isFile(TrackedFile.attributesOf(path))) {
        addMissed(path, rotated.modified, log);
      }
    }
    long from = log.from;
    log.from = 0;
    log.current = add(new TrackedFile(path, nameOf(path), from, log, null), log);
  }

  /** A small file may be rotated several times between two checkpoints. */
  private void addMissed(Path path, long since, Log log) throws IOException {
    Pattern numbered = Pattern.compile(Pattern.quote(nameOf(path)) + "\\.\\d+");
    try (DirectoryStream<Path> copies =
        Files.newDirectoryStream(
            path.resolveSibling("."), file -> numbered.matcher(nameOf(file)).matches())) {
      for (Path copy : copies) {
        BasicFileAttributes found = TrackedFile.attributesOf(copy);
        if (found.lastModifiedTime().toMillis() > since
            && open.stream().noneMatch(known -> known.isFile(found))) {
          add(new TrackedFile(copy, nameOf(path), 0, log, null), log).end();
        }
      }
    }
  }

  private TrackedFile add(TrackedFile file, Log log) {
    if (log.isInDoubt) {
      file.doubt();
    }
    open.add(file);
    if (listed.size() >= MAX_FILES) {
      listed.stream().filter(FileRanges::isClosed).findFirst().ifPresent(listed::remove);
    }
    listed.add(file.ranges);
    return file;
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
