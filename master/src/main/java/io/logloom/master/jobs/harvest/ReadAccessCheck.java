package io.logloom.master.jobs.harvest;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.security.AccessControlException;

/** Finds out whether the service's user may read other users' aggregated logs. */
public final class ReadAccessCheck {
  private static final int MOST_USERS = 50;

  /**
   * What the check has found.
   *
   * @param ok false if something is known to be unreadable
   * @param remedy what gives access, unless the user is known to have it
   */
  public record Result(boolean ok, String detail, Optional<String> remedy) {}

  private final LogDirectories directories;
  private final String user;

  ReadAccessCheck(LogDirectories directories, String user) {
    this.directories = directories;
    this.user = user;
  }

  /** Only the NameNode knows a user's groups for sure, so this asks it about real directories. */
  public Result run(boolean hasDeniedJobs) throws IOException {
    int others = 0;
    Path tried = directories.roots().iterator().next();
    try {
      List<FileStatus> latest =
          directories.users().stream()
              .filter(directory -> !directory.getOwner().equals(user))
              .sorted(Comparator.comparing(FileStatus::getModificationTime).reversed())
              .limit(MOST_USERS)
              .toList();
      for (FileStatus directory : latest) {
        tried = directory.getPath();
        if (directories.belongsTo(directory, tried.getName())) {
          directories.fileSystem(tried).access(tried, FsAction.READ_EXECUTE);
          others++;
        }
      }
    } catch (AccessControlException e) {
      String detail = "the user %s may not read %s".formatted(user, tried.toUri().getPath());
      return new Result(false, detail, Optional.of(remedy(tried)));
    }
    String roots = join(" and ");
    if (hasDeniedJobs) {
      String detail = "the user %s could not read some jobs' logs in %s".formatted(user, roots);
      return new Result(false, detail, Optional.of(remedy(tried)));
    }
    return others == 0
        ? new Result(
            true,
            "no other user has logs in %s yet, so the right to read them is untested"
                .formatted(roots),
            Optional.of(remedy(tried)))
        : new Result(
            true, "other users' logs in %s can be read".formatted(roots), Optional.empty());
  }

  private String remedy(Path directory) throws IOException {
    String group;
    try {
      group = "the group " + directories.fileSystem(directory).getFileStatus(directory).getGroup();
    } catch (FileNotFoundException | AccessControlException e) {
      group = "the NodeManagers' group";
    }
    return ("Add %1$s to %2$s on the NameNode's host. Or, to allow only reading, run as HDFS's"
            + " superuser: hdfs dfs -setfacl -R -m user:%1$s:r-x,default:user:%1$s:r-x %3$s")
        .formatted(user, group, join(" "));
  }

  private String join(String separator) {
    return directories.roots().stream().map(Path::toString).collect(Collectors.joining(separator));
  }
}
