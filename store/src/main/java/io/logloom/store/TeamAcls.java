package io.logloom.store;

import io.logloom.store.layout.Layout;
import io.logloom.store.storage.HadoopStorage;
import io.logloom.store.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclEntryType;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Lets teams read their namespaces' sealed files with other engines, through HDFS ACLs. A file
 * comes into the tree by a rename, which inherits nothing, so each gets its ACL afterwards. For one
 * thread.
 */
public final class TeamAcls {
  /** Who may read a namespace. */
  public record Readers(Set<String> users, Set<String> groups) {}

  /** A directory's time changes when a file comes into it. */
  private record Done(long modified, Readers readers) {}

  private final HadoopStorage storage;
  private final FileSystem hdfs;
  private Map<Path, Done> done = Map.of();

  /** Throws {@link IllegalArgumentException} for a store on a local disk. */
  public TeamAcls(Storage storage) {
    if (!(storage instanceof HadoopStorage hadoop)) {
      throw new IllegalArgumentException("ACLs need a store in HDFS");
    }
    this.storage = hadoop;
    this.hdfs = hadoop.fileSystem();
  }

  /**
   * Makes the ACLs of the namespaces' directories and sealed files exactly those of their readers.
   */
  public void apply(Function<String, Readers> readersOf) throws IOException {
    Map<Path, Done> next = new HashMap<>();
    List<String> failures = new ArrayList<>();
    for (Storage.Entry day : storage.list("")) {
      for (Storage.Entry entry :
          Layout.isDay(day.name()) ? storage.list(day.name()) : List.<Storage.Entry>of()) {
        Optional<Done> wanted =
            Layout.namespaceOf(entry.name())
                .map(namespace -> new Done(entry.modified(), readersOf.apply(namespace)));
        Path directory = new Path(storage.uriOf(day.name() + "/" + entry.name()));
        try {
          if (wanted.isPresent() && !wanted.get().equals(done.get(directory))) {
            share(directory, wanted.get().readers());
          }
          wanted.ifPresent(state -> next.put(directory, state));
        } catch (FileNotFoundException e) {
          // Something in it has just expired. The next pass sees what is left.
        } catch (IOException e) {
          // One namespace with too many readers must not keep another's from losing theirs.
          failures.add(
              directory + ": " + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
      }
    }
    done = next;
    if (!failures.isEmpty()) {
      throw new IOException("Cannot set the ACL of " + failures.get(0));
    }
  }

  private void share(Path directory, Readers readers) throws IOException {
    // The directory first, since it guards its files. Each loses entries before it gains any.
    setAcl(hdfs.getFileStatus(directory), readers, FsAction.READ_EXECUTE);
    for (FileStatus file : hdfs.listStatus(directory)) {
      if (Layout.isSealed(file.getPath().getName())) {
        setAcl(file, readers, FsAction.READ);
      }
    }
    if (!readers.users().isEmpty() || !readers.groups().isEmpty()) {
      // An ACL has 32 entries at most, too few to name every team here.
      openToAll(directory.getParent());
      openToAll(directory.getParent().getParent());
    }
  }

  private void setAcl(FileStatus status, Readers readers, FsAction action) throws IOException {
    List<AclEntry> wanted =
        Stream.concat(
                readers.users().stream().map(user -> entry(AclEntryType.USER, user, action)),
                readers.groups().stream().map(group -> entry(AclEntryType.GROUP, group, action)))
            .toList();
    List<AclEntry> present =
        status.hasAcl()
            ? hdfs.getAclStatus(status.getPath()).getEntries().stream()
                .filter(
                    entry -> entry.getName() != null && entry.getScope() == AclEntryScope.ACCESS)
                .toList()
            : List.of();
    List<AclEntry> surplus = present.stream().filter(entry -> !wanted.contains(entry)).toList();
    if (!surplus.isEmpty()) {
      hdfs.removeAclEntries(status.getPath(), surplus);
    }
    if (!present.containsAll(wanted)) {
      hdfs.modifyAclEntries(status.getPath(), wanted);
    }
  }

  private void openToAll(Path directory) throws IOException {
    FsPermission mode = hdfs.getFileStatus(directory).getPermission();
    if (!mode.getOtherAction().implies(FsAction.READ_EXECUTE)
        || !mode.getGroupAction().implies(FsAction.READ_EXECUTE)) {
      hdfs.setPermission(
          directory,
          new FsPermission(
              mode.getUserAction(),
              mode.getGroupAction().or(FsAction.READ_EXECUTE),
              mode.getOtherAction().or(FsAction.READ_EXECUTE)));
    }
  }

  private static AclEntry entry(AclEntryType type, String name, FsAction action) {
    return new AclEntry.Builder()
        .setScope(AclEntryScope.ACCESS)
        .setType(type)
        .setName(name)
        .setPermission(action)
        .build();
  }
}
