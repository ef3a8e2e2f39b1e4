package io.logloom.fileinput.job;

import io.logloom.fileinput.FileNames;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a path says about a container's file.
 *
 * @param container the id of a container, or of a task attempt of Hadoop 1
 * @param directory the container's log directory, or empty if only the file's name has the id
 * @param file its unrotated name, after any directories below the container's
 */
public record ContainerPath(String job, String container, String directory, String file) {
  /**
   * The first id in the path counts, since a job can give its own files any name. For the same
   * reason, a container below another job's directory is none.
   */
  public static Optional<ContainerPath> of(String path) {
    return YarnId.find(YarnId.Kind.CONTAINER, path)
        .or(() -> YarnId.find(YarnId.Kind.TASK_ATTEMPT, path))
        .filter(id -> id.isInRange() && !isBelowAnotherJob(path, id))
        .map(id -> of(path, id));
  }

  private static boolean isBelowAnotherJob(String path, YarnId id) {
    return YarnId.find(YarnId.Kind.APPLICATION, path.substring(0, path.indexOf(id.toString())))
        .filter(above -> !above.number().equals(id.number()))
        .isPresent();
  }

  private static ContainerPath of(String path, YarnId id) {
    int end = path.indexOf('/', path.indexOf(id.toString()));
    String file =
        end < 0
            ? FileNames.unrotated(FileNames.nameIn(path)).replaceFirst("^" + id + "[._-]?(?=.)", "")
            : FileNames.unrotated(path.substring(end + 1));
    return new ContainerPath(
        id.application(), id.toString(), path.substring(0, Math.max(0, end)), file);
  }

  /** Whether it lies where a NodeManager keeps logs, and so where {@code yarn logs} finds it. */
  public boolean isAsInYarn() {
    return directory.endsWith("/" + job + "/" + container) && !file.contains("/");
  }

  /** The file's source in a stream, without an id. */
  public Source sourceIn(StreamId stream, String host) {
    return new Source(0, stream)
        .with(Attributes.FILE, file)
        .with(Attributes.HOST, host)
        .with(Attributes.CONTAINER, container)
        .with(Attributes.YARN_APPLICATION, job)
        .with(Attributes.RUN, job);
  }

  /**
   * The Unix owner of the job's local log directory. It tells nothing if the directory above has
   * the same owner: YARN then runs all jobs as one user, or somebody has copied the logs.
   */
  public @Nullable FileOwner localOwner() {
    Path ofJob = Path.of(directory).getParent();
    if (ofJob == null || !ofJob.endsWith(job)) {
      return null;
    }
    try {
      UserPrincipal owner = Files.getOwner(ofJob);
      return owner.equals(Files.getOwner(ofJob.resolveSibling(".")))
          ? null
          : new FileOwner(owner.getName(), false);
    } catch (IOException removed) {
      return null;
    }
  }
}
