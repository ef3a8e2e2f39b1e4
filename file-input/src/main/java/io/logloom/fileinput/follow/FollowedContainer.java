package io.logloom.fileinput.follow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.logloom.client.LogloomException;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.job.StreamChoice;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A container whose logs are followed. It finds their placement.
 *
 * <p>YARN begins a container's logs before the container can have said where they belong. So a new
 * container is placed only once an appender has written its marker, or has had time to. If it has
 * chosen nothing, it may have to wait for another container's choice too.
 */
final class FollowedContainer {
  private static final Set<String> YARNS_FILES =
      Set.of("prelaunch.out", "prelaunch.err", "launch_container.sh", "directory.info");

  /** An appender starts at about the time of a JVM's first output. */
  private static final Duration WAIT_AFTER_OUTPUT = Duration.ofSeconds(3);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Duration LONGEST_WAIT_FOR_JOB = Duration.ofMinutes(2);
  private static final Duration ASKED_EVERY = Duration.ofSeconds(2);

  private final ContainerPath path;
  private final Placer placer;
  private final @Nullable FileOwner owner;

  /** They stay as they were last read when YARN deletes the directory. */
  private StreamChoice chosen = SideFiles.NONE.choice();

  private boolean hasMarker;

  private Instant listedAt = Instant.MIN;
  private Instant readyAt = Instant.MAX;
  private Instant askedAt = Instant.MIN;

  /** When it stops waiting for the job's choice. */
  private Instant awaitedUntil = Instant.MAX;

  private Instant failedAt = Instant.MIN;
  private @Nullable LogloomException failure;

  /**
   * @param path of any of its files
   */
  FollowedContainer(ContainerPath path, Placer placer) {
    this.path = path;
    this.placer = placer;
    owner = path.localOwner();
  }

  /**
   * Reads the side files, and returns whether the container can be placed. Throws {@link
   * LogloomException} as a placer does.
   *
   * @param root the directory below which no link is followed
   */
  boolean isReady(Path root, Instant now) throws IOException {
    if (path.directory().isEmpty()) {
      return true;
    } else if (!now.equals(listedAt)) {
      try {
        List<ContainerFile> files = list(root);
        SideFiles side = SideFiles.of(files);
        chosen = side.choice();
        hasMarker = side.hasMarker();
        noteReadiness(files, now);
      } catch (NoSuchFileException deleted) {
        // Either one file has just been renamed, or nothing more is to come.
        readyAt = exists() ? readyAt : Instant.MIN;
      }
      listedAt = now;
    }
    if (chosen.namespace() != null) {
      // The job's other containers may be waiting for this choice.
      placement(now);
    }
    return !now.isBefore(readyAt) && !awaitsJob(now);
  }

  /** An appender has read the job's configuration, so its container has nothing to wait for. */
  private boolean awaitsJob(Instant now) {
    if (hasMarker || !now.isBefore(awaitedUntil)) {
      return false;
    } else if (askedAt.equals(Instant.MIN) || LogGeneration.isOlder(askedAt, ASKED_EVERY, now)) {
      if (!ask(() -> placer.awaitsChoice(path, chosen), now)) {
        awaitedUntil = Instant.MIN;
      } else if (awaitedUntil.equals(Instant.MAX)) {
        awaitedUntil = now.plus(LONGEST_WAIT_FOR_JOB);
      }
      askedAt = now;
    }
    return now.isBefore(awaitedUntil);
  }

  private void noteReadiness(List<ContainerFile> files, Instant now) {
    if (hasMarker || files.stream().noneMatch(file -> YARNS_FILES.contains(file.name()))) {
      readyAt = Instant.MIN;
    }
    for (ContainerFile file : files) {
      boolean isOutput = file.size() > 0 && !YARNS_FILES.contains(file.name());
      Instant written = file.modified().isBefore(now) ? file.modified() : now;
      Instant due = written.plus(isOutput ? WAIT_AFTER_OUTPUT : LONGEST_WAIT);
      readyAt = due.isBefore(readyAt) ? due : readyAt;
    }
  }

  private List<ContainerFile> list(Path root) throws IOException {
    Path directory = Path.of(path.directory());
    Path top = directory.startsWith(root) ? root : directory;
    List<ContainerFile> files = new ArrayList<>();
    try (DirectoryStream<Path> names = Files.newDirectoryStream(directory)) {
      for (Path name : names) {
        var attributes = Files.readAttributes(name, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (attributes.isRegularFile()) {
          ListedFile file = ListedFile.of(top, name, attributes);
          files.add(
              new ContainerFile(
                  name.getFileName().toString(),
                  file.size(),
                  file.modified(),
                  () -> Channels.newInputStream(FileAccess.open(file))));
        }
      }
    }
    return files;
  }

  /** Nothing if the job has no known owner. Throws {@link LogloomException} as a placer does. */
  Optional<Placement> placement(Instant now) {
    return placement(chosen, now);
  }

  /** Like {@link #placement(Instant)}, had the container made this choice. */
  Optional<Placement> placement(StreamChoice choice, Instant now) {
    return ask(() -> placer.place(path.job(), choice, owner), now);
  }

  private <T> T ask(Supplier<T> question, Instant now) {
    if (failure != null && !LogGeneration.isOlder(failedAt, ASKED_EVERY, now)) {
      throw failure;
    }
    try {
      return question.get();
    } catch (LogloomException e) {
      failure = e;
      failedAt = now;
      throw e;
    }
  }

  Placer placer() {
    return placer;
  }

  /** Whether the container may still write files. */
  boolean exists() {
    return !path.directory().isEmpty() && Files.isDirectory(Path.of(path.directory()));
  }
}
